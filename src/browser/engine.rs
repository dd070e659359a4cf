//! The connection to the engine's worker, which starts when the first job does.

use std::cell::RefCell;
use std::rc::Rc;

use engine::protocol::{Job, Request, Response};
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use lab::i18n::{Catalogue, Language};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker};

use super::worker::Module;

/// Gets each response with its output, or `None` if the engine has failed.
type Listener = Rc<dyn Fn(Option<(Response, &[u8])>)>;

#[derive(Default)]
struct Connection {
    /// The worker with its event listeners, and its module until that has been sent.
    worker: Option<(Worker, [EventListener; 2], Option<JsValue>)>,
    is_loading: bool,
    /// Each request with its attachment, until the worker has started.
    queue: Vec<[JsValue; 2]>,
    language: Option<&'static Language>,
    listeners: Vec<(u32, Listener)>,
    /// Each table's id, the reader's answer for it, and whether the worker has that.
    tables: Vec<(u32, Uint8Array, bool)>,
    last_id: u32,
}

thread_local! {
    static CONNECTION: RefCell<Connection> = RefCell::default();
}

impl Connection {
    fn create_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn send(&mut self, request: &Request, attachment: JsValue) {
        let encoded = postcard::to_allocvec(request).unwrap_or_default();
        self.queue.push([Uint8Array::from(&encoded[..]).into(), attachment]);
        self.flush();
    }

    fn flush(&mut self) {
        let Some((worker, _, module)) = &mut self.worker else {
            if !std::mem::replace(&mut self.is_loading, true) {
                spawn_local(start_worker());
            }
            return;
        };
        for [request, attachment] in self.queue.drain(..) {
            _ = worker.post_message(&Array::of3(&module.take().unwrap_or_default(), &request, &attachment));
        }
    }

    /// Sends a request that only a worker with earlier requests needs.
    fn send_if_used(&mut self, request: &Request) {
        if self.language.is_some() {
            self.send(request, JsValue::UNDEFINED);
        }
    }

    fn send_catalogue(&mut self) {
        if self.language.replace(Language::current()) != Some(Language::current()) {
            self.send(&Request::SetCatalogue(Catalogue::current()), JsValue::UNDEFINED);
        }
    }
}

async fn start_worker() {
    let Some((worker, code)) = Module::Engine.code().await.and_then(|code| Some((code.start_worker()?, code))) else {
        return report_failure();
    };
    let on_message = EventListener::new(&worker, "message", |event| {
        let bytes = event.unchecked_ref::<MessageEvent>().data().dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec());
        match bytes.as_deref().map(postcard::take_from_bytes::<Response>) {
            Ok(Ok((response, output))) => {
                let find_listener = |connection: &Connection| {
                    Some(connection.listeners.iter().find(|(id, _)| *id == response.job_id)?.1.clone())
                };
                if let Some(listener) = CONNECTION.with_borrow(find_listener) {
                    listener(Some((response, output)));
                }
            }
            _ => report_failure(),
        }
    });
    let on_error = EventListener::new(&worker, "error", |_| report_failure());
    CONNECTION.with_borrow_mut(|connection| {
        connection.worker = Some((worker, [on_message, on_error], Some(code.wasm.into())));
        connection.flush();
    });
}

/// Discards the worker, so that the next job starts another.
fn report_failure() {
    Module::Engine.forget::<()>();
    let listeners = CONNECTION.with_borrow_mut(|connection| {
        connection.worker.take().iter().for_each(|(worker, ..)| worker.terminate());
        (connection.is_loading, connection.language, connection.queue) = Default::default();
        connection.tables.iter_mut().for_each(|table| table.2 = false);
        connection.listeners.clone()
    });
    listeners.iter().for_each(|(_, listener)| listener(None));
}

/// Starts the worker ahead of its first job, which then also works after the network has dropped.
pub fn preload() {
    CONNECTION.with_borrow_mut(Connection::send_catalogue);
}

pub fn is_running() -> bool {
    CONNECTION.with_borrow(|connection| connection.worker.is_some())
}

pub fn confirm_long_work() {
    CONNECTION.with_borrow_mut(|connection| connection.send_if_used(&Request::Confirm));
}

/// One job in the engine. Dropping it cancels the job.
pub struct JobHandle {
    id: u32,
    is_started: bool,
}

impl JobHandle {
    pub fn new(listener: Listener) -> Self {
        CONNECTION.with_borrow_mut(|connection| {
            let id = connection.create_id();
            connection.listeners.push((id, listener));
            Self { id, is_started: false }
        })
    }

    pub fn start(&mut self, revision: u32, job: Job) {
        self.is_started = true;
        CONNECTION.with_borrow_mut(|connection| {
            connection.send_catalogue();
            for table_id in job.list_table_ids() {
                if let Some(table) = connection.tables.iter_mut().find(|table| table.0 == table_id && !table.2) {
                    table.2 = true;
                    let encoded = table.1.clone().into();
                    connection.send(&Request::StoreTable { table_id }, encoded);
                }
            }
            connection.send(&Request::Start { job_id: self.id, revision, job: Box::new(job) }, JsValue::UNDEFINED);
        });
    }

    pub fn cancel(&mut self) {
        if std::mem::take(&mut self.is_started) {
            CONNECTION.with_borrow_mut(|connection| connection.send_if_used(&Request::Cancel { job_id: self.id }));
        }
    }
}

impl Drop for JobHandle {
    fn drop(&mut self) {
        self.cancel();
        CONNECTION.with_borrow_mut(|connection| connection.listeners.retain(|(id, _)| *id != self.id));
    }
}

/// A table that jobs can name by its id. It is sent when the first of them starts, and released when this is dropped.
pub struct SharedTable {
    pub id: u32,
}

impl SharedTable {
    /// `encoded` is the reader's answer, which stays outside the page's WebAssembly memory.
    pub fn new(encoded: Uint8Array) -> Self {
        CONNECTION.with_borrow_mut(|connection| {
            let id = connection.create_id();
            connection.tables.push((id, encoded, false));
            Self { id }
        })
    }
}

impl Drop for SharedTable {
    fn drop(&mut self) {
        CONNECTION.with_borrow_mut(|connection| {
            connection.tables.retain(|table| table.0 != self.id);
            connection.send_if_used(&Request::ReleaseTable { table_id: self.id });
        });
    }
}
