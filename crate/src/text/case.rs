/// `text` in small letters, in any script.
#[cfg(not(all(feature = "page", target_family = "wasm")))]
pub fn lowercase(text: &str) -> String {
    text.to_lowercase()
}

#[cfg(all(feature = "page", target_family = "wasm"))]
pub fn lowercase(text: &str) -> String {
    js_sys::JsString::from(text).to_lower_case().into()
}
