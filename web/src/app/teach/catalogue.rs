//! The items that ship with Warren: their addresses, their files and the reader's progress.

use gloo::utils::window;
use warren::scenario::Document;
use warren::teaching::Item;
use warren::text::Phrase;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;
use yew::prelude::*;

use super::words;
use crate::app::address;
use crate::app::preferences::{keep, recall};
use crate::app::workspace::{Command, Lesson, Notice, Origin, Popup, Workspace};

pub const FIRST: &str = "first-message";
const PROGRESS: &str = "warren.learned";

/// Items that are meant to be taken in order, and that have a section of the gallery.
pub struct Path {
    /// What the names of its files in lessons/ begin with.
    prefix: &'static str,
    pub title: fn() -> Phrase,
    pub purpose: fn() -> Phrase,
}

pub const PATHS: [Path; 4] = [
    Path { prefix: "tutorial", title: words::tutorials, purpose: words::about_tutorials },
    Path { prefix: "lesson", title: words::lessons, purpose: words::about_lessons },
    Path { prefix: "incident", title: words::incidents, purpose: words::about_incidents },
    Path { prefix: "myth", title: words::myths, purpose: words::about_myths },
];

/// An item without its steps.
pub struct Entry {
    /// Its place in [`PATHS`].
    pub path: usize,
    pub name: String,
    pub item: Item,
}

/// Opens the gallery or the item that the address names. If it names none, the reader has gone back.
pub fn follow_address(dispatcher: &UseReducerDispatcher<Workspace>) {
    let Some(name) = address::lesson_name() else { return dispatcher.dispatch(Command::Teach(None)) };
    if name.is_empty() {
        address::drop_link();
        return dispatcher.dispatch(Command::Show(Some(Popup::Gallery)));
    }
    let dispatcher = dispatcher.clone();
    spawn_local(async move {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let source = if is_plain { download(&format!("{name}.warren")).await } else { None };
        // The reader may have gone on to something else by now.
        if address::lesson_name().as_ref() == Some(&name) {
            dispatcher.dispatch(match source {
                Some(source) => Command::Teach(Some(Lesson::new(source, Origin::Catalogue(name)))),
                None => {
                    // A link to the address that the page already has would do nothing.
                    address::drop_link();
                    Notice::Problem(words::not_found(name)).into()
                }
            });
        }
    });
}

/// `None` while the index is on its way, and empty if it could not be downloaded.
#[hook]
pub fn use_entries(wanted: bool) -> UseStateHandle<Option<Vec<Entry>>> {
    let entries = use_state(|| None);
    let (setter, is_missing) = (entries.setter(), entries.is_none());
    use_effect_with(wanted && is_missing, move |&must_load| {
        if must_load {
            spawn_local(async move {
                setter.set(Some(read_index(&download("index.txt").await.unwrap_or_default())))
            });
        }
    });
    entries
}

/// Reads what scripts/copy-lessons.sh writes.
fn read_index(index: &str) -> Vec<Entry> {
    let entry = |part: &str| {
        let (heading, text) = part.split_once('\n')?;
        let (prefix, name) = heading.split_once(' ')?;
        let path = PATHS.iter().position(|path| path.prefix == prefix)?;
        Some(Entry { path, name: name.to_owned(), item: Item::read(&Document::parse(text)).ok()? })
    };
    let mut entries: Vec<_> = index.split("\n// item ").filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.path);
    entries
}

async fn download(file: &str) -> Option<String> {
    let response = JsFuture::from(window().fetch_with_str(&format!("lessons/{file}"))).await.ok()?;
    let response = Some(response.unchecked_into::<Response>()).filter(Response::ok)?;
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}

fn progress() -> String {
    recall(PROGRESS).unwrap_or_default()
}

pub fn has_begun() -> bool {
    !progress().is_empty()
}

pub fn is_done(name: &str) -> bool {
    progress().split(' ').any(|done| done == name)
}

pub fn mark_done(name: &str) {
    if !is_done(name) {
        keep(PROGRESS, &format!("{} {name}", progress()));
    }
}
