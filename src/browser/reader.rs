//! Brings a table's bytes to `crates/reader`, which reads them once and answers any number of requests.

use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use lab::experiment::TableFailure;
use reader::{MAX_BYTES, ParsedTable, Refusal, Request};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::fetch;
use super::fetch::FetchError;
use super::worker::{FileWorker, Module};
use crate::browser::engine::SharedTable;

const LARGE_FILE_BYTES: f64 = 10e3;

pub async fn prefetch() {
    Module::Reader.code().await;
}

pub async fn open(file: Blob) -> Result<FileWorker, TableFailure> {
    Module::Reader.code().await.and_then(|code| FileWorker::new(code, file)).ok_or(TableFailure::Reader)
}

/// The table, and a handle by which the engine can have it too.
pub async fn read(file: &FileWorker, request: &Request) -> Result<(ParsedTable, SharedTable), TableFailure> {
    let answer = async {
        let encoded = file.ask(&postcard::to_allocvec(request).ok()?).await?;
        Some((postcard::from_bytes::<Result<ParsedTable, Refusal>>(&encoded.to_vec()).ok()?, encoded))
    };
    let (table, encoded) = answer.await.ok_or(TableFailure::Reader)?;
    if file.file.size() > LARGE_FILE_BYTES {
        // Decoding the rows and building the view are each a browser task's worth of work.
        TimeoutFuture::new(0).await;
    }
    Ok((table.map_err(TableFailure::Refused)?, SharedTable::new(encoded)))
}

pub async fn fetch_table(path: &str) -> Result<Blob, TableFailure> {
    fetch::file(path, MAX_BYTES).await.map_err(|error| match error {
        FetchError::TooLarge => TableFailure::Refused(Refusal::TooLarge),
        FetchError::OtherOrigin => TableFailure::OtherOrigin(path.into()),
        FetchError::Unavailable | FetchError::Stalled => TableFailure::Unavailable(path.into()),
    })
}

/// A copy in memory, since a picked file can no longer be read once it changes on the disk.
pub async fn snapshot(file: &Blob) -> Result<Blob, TableFailure> {
    if file.size() > MAX_BYTES as f64 {
        return Err(TableFailure::Refused(Refusal::TooLarge));
    }
    let bytes = JsFuture::from(file.array_buffer()).await;
    bytes
        .and_then(|bytes| Blob::new_with_buffer_source_sequence(&Array::of1(&bytes)))
        .map_err(|_| TableFailure::Unreadable)
}

pub fn text_file(text: &str) -> Result<Blob, TableFailure> {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).map_err(|_| TableFailure::Unreadable)
}
