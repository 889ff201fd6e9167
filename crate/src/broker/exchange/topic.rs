//! How a topic exchange reads keys.

/// The words between the dots. The empty key has none; any other may have empty ones.
#[inline]
pub fn words(key: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(key).filter(|key| !key.is_empty());
    // Words are short, so a plain scan beats `split`, which sets up a fast search for each.
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| byte == b'.').unwrap_or(text.len());
        rest = text.get(end + 1..);
        text.get(..end)
    })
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
