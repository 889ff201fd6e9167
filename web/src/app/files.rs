//! Text to and from the user's disk and clipboard.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use warren::scenario::Document;
use warren::text::Phrase;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, HtmlElement, Url};

use super::words;

pub const EXTENSION: &str = ".warren";

/// In UTF-8, or in the UTF-16 that a byte order mark announces.
pub async fn read(file: &File) -> Result<String, Phrase> {
    let blob = gloo::file::Blob::from(Blob::from(file.clone()));
    gloo::file::futures::read_as_text(&blob).await.map_err(|_| words::file_unreadable(file.name()))
}

pub fn download(name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options)?;
    download_blob(name, &blob)
}

pub fn download_blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let address = Url::create_object_url_with_blob(blob)?;
    let link = gloo::utils::document().create_element("a")?;
    link.set_attribute("href", &address)?;
    link.set_attribute("download", name)?;
    link.unchecked_into::<HtmlElement>().click();
    // Some browsers read the address only once the user has said where to save.
    Timeout::new(600_000, move || drop(Url::revoke_object_url(&address))).forget();
    Ok(())
}

/// Pages served over plain HTTP have no clipboard.
pub fn can_copy() -> bool {
    window().is_secure_context()
}

pub async fn copy(text: &str) -> bool {
    can_copy() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// What the scenario's files are called. The browser replaces what a file's name may not hold.
pub fn stem(document: &Document) -> &str {
    document.scenario().title.as_deref().unwrap_or("scenario")
}

pub fn save(document: &Document) {
    let _ = download(&[stem(document), EXTENSION].concat(), "application/octet-stream", document.text());
}
