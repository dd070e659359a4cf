//! Fetches files from the page's own site, and from no other.

use std::pin::pin;

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit,
    RequestMode, Response, Url,
};

/// A request that sends nothing for this long is given up, and made once more.
const STALL_MS: u32 = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FetchError {
    OtherOrigin,
    Unavailable,
    Stalled,
    TooLarge,
}

/// Dropping the future cancels the request.
pub async fn file(path: &str, most_bytes: usize) -> Result<Blob, FetchError> {
    if !is_own_origin(path) {
        return Err(FetchError::OtherOrigin);
    }
    match attempt(path, most_bytes).await {
        Err(FetchError::Stalled) => attempt(path, most_bytes).await,
        result => result,
    }
}

fn is_own_origin(path: &str) -> bool {
    // A `srcdoc` frame may have no address to resolve against.
    let base = document().base_uri().ok().flatten().filter(|base| Url::new_with_base("x", base).is_ok());
    let origin =
        |path: &str| Url::new_with_base(path, base.as_deref().unwrap_or("file:///")).ok().map(|url| url.origin());
    origin(path) == origin("x")
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn attempt(path: &str, most_bytes: usize) -> Result<Blob, FetchError> {
    let controller = AbortOnDrop(AbortController::new().map_err(|_| FetchError::Unavailable)?);
    let options = RequestInit::new();
    options.set_mode(RequestMode::SameOrigin);
    options.set_cache(RequestCache::NoCache);
    options.set_signal(Some(&controller.0.signal()));
    let response: Response = unless_stalled(window().fetch_with_str_and_init(path, &options)).await?;
    let body = response.body().filter(|_| response.ok()).ok_or(FetchError::Unavailable)?;

    let (stream, chunks, mut size) =
        (body.get_reader().unchecked_into::<ReadableStreamDefaultReader>(), Array::new(), 0);
    loop {
        let read: ReadableStreamReadResult = unless_stalled(stream.read()).await?;
        if read.get_done() == Some(true) {
            return Blob::new_with_u8_array_sequence(&chunks).map_err(|_| FetchError::Unavailable);
        }
        let chunk: Uint8Array = read.get_value().unchecked_into();
        size += chunk.length() as usize;
        if size > most_bytes {
            return Err(FetchError::TooLarge);
        }
        chunks.push(&chunk);
    }
}

async fn unless_stalled<T: JsCast>(promise: Promise) -> Result<T, FetchError> {
    match select(pin!(JsFuture::from(promise)), pin!(TimeoutFuture::new(STALL_MS))).await {
        Either::Left((answer, _)) => answer.map(JsCast::unchecked_into).map_err(|_| FetchError::Unavailable),
        Either::Right(_) => Err(FetchError::Stalled),
    }
}

/// Whether the server of a SCORM package answers at all. A page from a disk has only the browser's status to go by.
pub async fn is_server_reachable() -> bool {
    let is_hosted = window().location().protocol().is_ok_and(|protocol| protocol.starts_with("http"));
    let options = RequestInit::new();
    options.set_method("HEAD");
    options.set_cache(RequestCache::NoStore);
    options.set_mode(RequestMode::SameOrigin);
    let send_request = || unless_stalled::<Response>(window().fetch_with_str_and_init("imsmanifest.xml", &options));
    window().navigator().on_line() && (!is_hosted || send_request().await.is_ok())
}
