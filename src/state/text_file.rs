//! A language's file or an index of lessons, from the page's own site.

use futures::future::join;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use texts::{Fault, FileKind};

use super::{Activity, FutureSignal, spawn_signal, uncompared};
use crate::browser::fetch;
use crate::browser::worker::{FileWorker, Module};

const MAX_BYTES: usize = 1 << 20;

async fn load(path: String, kind: FileKind) -> Option<Vec<u8>> {
    let (code, file) = join(Module::Texts.code(), fetch::file(&path, MAX_BYTES)).await;
    FileWorker::new(code?, file.ok()?)?.ask(&postcard::to_allocvec(&kind).ok()?).await.map(|answer| answer.to_vec())
}

/// Each path gets a resource of its own, so one path's text is never given for another, and a slow answer holds up
/// no later one.
#[derive(Clone, Copy)]
pub struct TextFile {
    resource: Memo<Option<FutureSignal<Option<Vec<u8>>>>>,
    retry: Trigger,
}

impl TextFile {
    /// Follows `path`, and rests while it gives none.
    pub fn new(kind: FileKind, path: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        let (path, retry) = (Memo::new(move |_| path()), Trigger::new());
        let resource = uncompared(move || {
            retry.track();
            let path = path.get()?;
            Some(spawn_signal(load(path, kind)))
        });
        expect_context::<Activity>().wait_while(move || resource.get().is_some_and(|text| text.read().is_none()));
        Self { resource, retry }
    }

    /// `T` is the type of the file's kind.
    pub fn content<T: DeserializeOwned>(self) -> Option<Result<T, Fault>> {
        postcard::from_bytes(&self.resource.get()?.get()??).ok()
    }

    pub fn has_failed(self) -> bool {
        self.resource.get().is_some_and(|text| matches!(*text.read(), Some(None)))
    }

    pub fn retry(self) {
        self.retry.notify();
    }
}
