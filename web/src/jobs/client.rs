//! The page's side.

use gloo::events::EventListener;
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::{Job, WorkerReply};

const SCRIPT: &str = "start-worker.js";

/// A job under way. Dropping it cancels the job.
pub struct Running(Option<(Worker, [EventListener; 2])>);

impl Running {
    pub fn start(job: &Job, language: Language, on_reply: Callback<WorkerReply>) -> Self {
        let (Ok(request), Ok(worker)) = (serde_wasm_bindgen::to_value(&(job, language)), Worker::new(SCRIPT))
        else {
            on_reply.emit(WorkerReply::WorkerFailed);
            return Self(None);
        };
        let on_error = on_reply.reform(|()| WorkerReply::WorkerFailed);
        let sender = worker.clone();
        let messages = EventListener::new(&worker, "message", move |event| {
            let message = event.unchecked_ref::<MessageEvent>().data();
            // The worker's first message, null, says that it is listening.
            if message.is_null() {
                return drop(sender.post_message(&request));
            }
            let reply: WorkerReply =
                serde_wasm_bindgen::from_value(message).expect("the worker sends only replies");
            if reply.is_last() {
                sender.terminate();
            }
            on_reply.emit(reply);
        });
        let errors = EventListener::new(&worker, "error", move |_| on_error.emit(()));
        Self(Some((worker, [messages, errors])))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter().for_each(|(worker, _)| worker.terminate());
    }
}
