//! Stand-ins for the string routines that would weigh most in the page's download.

/// `text` in small letters, in any script.
#[cfg(not(all(feature = "page", target_family = "wasm")))]
pub fn lowercase(text: &str) -> String {
    text.to_lowercase()
}

#[cfg(all(feature = "page", target_family = "wasm"))]
pub fn lowercase(text: &str) -> String {
    js_sys::JsString::from(text).to_lower_case().into()
}

/// As `str::contains`, for a short `part`.
pub fn contains(text: &str, part: &str) -> bool {
    part.is_empty() || text.as_bytes().windows(part.len()).any(|window| window == part.as_bytes())
}
