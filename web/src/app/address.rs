//! The share link in the address bar.

use gloo::utils::{history, window};
use warren::scenario::link::{self, Bookmark};
use warren::text::Phrase;

/// Starts the page with an empty canvas: the way out if a saved scenario crashes it.
pub const BLANK_QUERY: &str = "?new";

/// `#learn` is the gallery, and `#learn/NAME` one of its items.
const LEARN: &str = "learn";

/// The item that the address names, which is empty for the gallery.
pub fn lesson_name() -> Option<String> {
    let fragment = window().location().hash().ok()?;
    let (first, name) = fragment.split_once('/').unwrap_or((&fragment, ""));
    (first.strip_prefix('#') == Some(LEARN)).then(|| name.to_owned())
}

/// The fragment of a gallery item's short link.
pub fn lesson_fragment(name: &str) -> String {
    format!("{}/{name}", LEARN)
}

pub fn drop_link() {
    replace(&page());
}

/// The text that the address carries, if it carries one.
pub fn linked_text() -> Option<Result<String, Phrase>> {
    let location = window().location();
    if location.search().is_ok_and(|query| query == BLANK_QUERY) {
        replace(&location.pathname().ok()?);
        return Some(Ok(String::new()));
    }
    location
        .hash()
        .ok()
        .filter(|fragment| !fragment.is_empty() && lesson_name().is_none())
        .map(|fragment| link::decode(&fragment))
}

/// Takes the link out of the address once it no longer holds `text`, so that a reload opens the saved work.
pub fn drop_stale_link(text: &str) {
    if linked_text().is_some_and(|linked| linked.as_deref() != Ok(text)) {
        drop_link();
    }
}

/// Where in its run the address's link opens, if it is a link to `text`.
pub fn bookmark_for(text: &str) -> Bookmark {
    let fragment =
        window().location().hash().ok().filter(|fragment| link::decode(fragment).as_deref() == Ok(text));
    fragment.map(|fragment| Bookmark::read(&fragment)).unwrap_or_default()
}

/// The address of the folder that the app is served from.
pub fn folder() -> String {
    web_sys::Url::new_with_base(".", &page()).map(|folder| folder.href()).unwrap_or_default()
}

pub fn is_local() -> bool {
    matches!(window().location().hostname().as_deref(), Ok("localhost" | "127.0.0.1" | "[::1]"))
}

/// The address without its fragment.
pub fn page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

/// Changes the address of the history's present entry, which goes on naming the same scenario.
pub fn replace(address: &str) {
    let _ = history().state().and_then(|state| history().replace_state_with_url(&state, "", Some(address)));
}
