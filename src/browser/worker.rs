//! Hands a file to one of the crates that run in workers. Their code is fetched on demand.

use std::cell::RefCell;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{LocalBoxFuture, Shared, try_join3};
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, MessageChannel, MessageEvent, Url, Worker};

use super::fetch;

#[derive(Clone, Copy)]
pub enum Module {
    /// `crates/reader`
    Reader,
    /// `crates/texts`
    Texts,
    /// `crates/lessons`
    Lessons,
    /// `crates/engine`
    Engine,
}

#[derive(Clone)]
pub struct Code {
    module: Module,
    /// A `blob:` address, since `holdout.html` has no site to start a worker from.
    script: String,
    pub wasm: Blob,
}

impl Code {
    pub fn start_worker(&self) -> Option<Worker> {
        Worker::new(&self.script).ok()
    }
}

type Fetching = Shared<LocalBoxFuture<'static, Option<Code>>>;

thread_local! {
    static CODE: RefCell<[Option<Fetching>; 4]> = RefCell::default();
}

impl Module {
    /// Fetched once, however many ask for it meanwhile.
    pub async fn code(self) -> Option<Code> {
        let fetching = CODE.with_borrow_mut(|code| {
            code[self as usize].get_or_insert_with(|| self.fetch().boxed_local().shared()).clone()
        });
        fetching.await.or_else(|| self.forget())
    }

    async fn fetch(self) -> Option<Code> {
        let (name, starter) = match self {
            Self::Reader => ("reader", "worker.js"),
            Self::Texts => ("texts", "worker.js"),
            Self::Lessons => ("lessons", "worker.js"),
            Self::Engine => ("engine", "engine-worker.js"),
        };
        let paths = [format!("{name}.js"), starter.into(), format!("{name}_bg.wasm")];
        let file = |index: usize| fetch::file(&paths[index], usize::MAX);
        let (bindings, starter, wasm) = try_join3(file(0), file(1), file(2)).await.ok()?;
        let options = BlobPropertyBag::new();
        options.set_type("text/javascript");
        let script =
            Blob::new_with_blob_sequence_and_options(&Array::of3(&bindings, &";".into(), &starter), &options).ok()?;
        Some(Code { module: self, script: Url::create_object_url_with_blob(&script).ok()?, wasm })
    }

    /// After a failure, since the code itself may have been damaged on its way.
    pub fn forget<T>(self) -> Option<T> {
        CODE.with_borrow_mut(|code| code[self as usize] = None);
        None
    }
}

/// A file in a worker of its own. Dropping this stops the worker and gives its memory back.
pub struct FileWorker {
    worker: Worker,
    code: Code,
    pub file: Blob,
}

impl Drop for FileWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl FileWorker {
    pub fn new(code: Code, file: Blob) -> Option<Self> {
        Some(Self { worker: code.start_worker()?, code, file })
    }

    /// Each request has its own channel, so a late answer cannot be taken for another's.
    pub async fn ask(&self, request: &[u8]) -> Option<Uint8Array> {
        let (channel, (sender, reply)) = (MessageChannel::new().ok()?, oneshot::channel());
        let on_reply = EventListener::once(&channel.port1(), "message", |event| {
            _ = sender.send(event.unchecked_ref::<MessageEvent>().data())
        });
        channel.port1().start();
        // Dropping the other listener drops the sender, which ends the wait.
        let _on_error = EventListener::once(&self.worker, "error", move |_| drop(on_reply));
        let message = Array::of3(&self.code.wasm, &self.file, &Uint8Array::from(request));
        self.worker.post_message_with_transfer(&message, &Array::of1(&channel.port2())).ok()?;
        let answer = reply.await.ok().and_then(|answer| answer.dyn_into::<Uint8Array>().ok());
        answer.or_else(|| self.code.module.forget())
    }
}
