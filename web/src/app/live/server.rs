//! The `warren serve` that this page came from.

use gloo::utils::{document, window};
use js_sys::Uint8Array;
use warren::live::Cursor;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, RequestInit, Response};

thread_local! {
    /// The server adds this element to the page that it serves as its live one. It is in the body, which Yew empties,
    /// so [`is_live`] must be asked first.
    static MARK: Option<Element> = document().query_selector("meta[name=warren-live]").ok().flatten();
}

fn mark() -> Option<Element> {
    MARK.with(Clone::clone)
}

pub fn is_live() -> bool {
    mark().is_some()
}

/// Where clients connect.
pub fn amqp_address() -> String {
    let attribute = |name| mark().and_then(|mark| mark.get_attribute(name)).unwrap_or_default();
    let login = if attribute("data-password") == "true" { "guest:PASSWORD@" } else { "" };
    format!("amqp://{login}{}:{}", window().location().hostname().unwrap_or_default(), attribute("data-port"))
}

/// The page's own address may hold a password, which `fetch` refuses. The origin never does.
pub fn address_of(path: &str) -> String {
    format!("{}/{path}", window().location().origin().unwrap_or_default())
}

pub async fn read_log(cursor: Option<Cursor>) -> Result<Vec<u8>, JsValue> {
    let query =
        cursor.map(|Cursor { run, segment, offset }| format!("?run={run}&segment={segment}&offset={offset}"));
    call("GET", &format!("api/log{}", query.unwrap_or_default())).await
}

pub async fn call(method: &str, path: &str) -> Result<Vec<u8>, JsValue> {
    let options = RequestInit::new();
    options.set_method(method);
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(&address_of(path), &options)).await?.unchecked_into();
    if !response.ok() {
        return Err(response.status().into());
    }
    Ok(Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec())
}
