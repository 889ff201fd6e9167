//! The share link in the address bar.

use gloo::utils::window;
use warren::scenario::link;
use warren::text::Phrase;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::notice::Notice;
use super::words;

/// Starts the page with an empty canvas: the way out if a saved scenario crashes it.
pub const BLANK_QUERY: &str = "?new";

/// `#learn` is the gallery, and `#learn/NAME` one of its items.
pub const LEARN: &str = "learn";

/// The item that the address names, which is empty for the gallery.
pub fn lesson_name() -> Option<String> {
    let fragment = window().location().hash().ok()?;
    let (first, name) = fragment.split_once('/').unwrap_or((&fragment, ""));
    (first.strip_prefix('#') == Some(LEARN)).then(|| name.to_owned())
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

pub async fn share(text: &str) -> Notice {
    let address = match link::encode(text) {
        Ok(fragment) => format!("{}#{fragment}", page()),
        Err(problem) => return Notice::Problem(problem),
    };
    replace(&address);
    // Pages served over plain HTTP have no clipboard.
    let copied = window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(&address)).await.is_ok();
    Notice::Done(if copied { words::link_copied() } else { words::link_in_address_bar() })
}

/// The address without its fragment.
fn page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

fn replace(address: &str) {
    let _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address)));
}
