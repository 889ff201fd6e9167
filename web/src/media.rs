//! What the reader's device and settings are like.

/// Whether a CSS media query holds now.
pub fn holds(query: &str) -> bool {
    gloo::utils::window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}
