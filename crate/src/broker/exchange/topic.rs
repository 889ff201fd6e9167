//! How a topic exchange reads keys.

/// The words between the dots. The empty key has none; any other may have empty ones.
pub fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(move |_| !key.is_empty())
}

/// One word of a binding key. A wildcard counts only as a whole word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Word(&'a str),
    /// `*`
    AnyWord,
    /// `#`: zero or more.
    AnyWords,
}

pub fn parts(binding_key: &str) -> impl Iterator<Item = Part<'_>> {
    words(binding_key).map(|word| match word {
        "*" => Part::AnyWord,
        "#" => Part::AnyWords,
        _ => Part::Word(word),
    })
}
