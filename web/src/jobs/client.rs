//! The page's side.

use gloo::events::EventListener;
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::{Job, News};

const SCRIPT: &str = "start-worker.js";

/// A job under way. Dropping it cancels the job.
pub struct Running(Option<(Worker, [EventListener; 2])>);

impl Running {
    pub fn start(job: &Job, language: Language, on_news: Callback<News>) -> Self {
        let (Ok(request), Ok(worker)) = (serde_wasm_bindgen::to_value(&(job, language)), Worker::new(SCRIPT))
        else {
            on_news.emit(News::WorkerFailed);
            return Self(None);
        };
        let on_error = on_news.reform(|()| News::WorkerFailed);
        let sender = worker.clone();
        let messages = EventListener::new(&worker, "message", move |event| {
            let message = event.unchecked_ref::<MessageEvent>().data();
            // The worker's first message, null, says that it is listening.
            if message.is_null() {
                return drop(sender.post_message(&request));
            }
            let news = serde_wasm_bindgen::from_value(message).expect("the worker sends only news");
            if !matches!(news, News::Progress(..)) {
                sender.terminate();
            }
            on_news.emit(news);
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
