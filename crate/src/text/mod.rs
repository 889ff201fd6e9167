//! What Warren says, kept as data (a code and arguments) until the edge picks a language.

mod argument;

use std::fmt;

pub use argument::Argument;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// The closest language to a BCP 47 tag such as `zh-CN`.
    pub fn from_tag(tag: &str) -> Self {
        let primary = tag.split(['-', '_']).next().unwrap_or_default();
        if primary.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
    }
}

/// One sentence or label in every language, with its arguments. `Display` gives English.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    template: &'static Template,
    arguments: Box<[Argument]>,
}

/// One entry of [`phrases!`](crate::phrases).
#[derive(Debug, PartialEq)]
pub struct Template {
    pub code: &'static str,
    pub parameters: &'static [&'static str],
    pub english: &'static str,
    pub chinese: &'static str,
}

impl Phrase {
    /// There is one argument for each of the template's parameters, in the same order.
    pub fn new(template: &'static Template, arguments: Box<[Argument]>) -> Self {
        Self { template, arguments }
    }

    pub fn code(&self) -> &'static str {
        self.template.code
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument)> {
        self.template.parameters.iter().copied().zip(&self.arguments)
    }

    pub fn say(&self, language: Language) -> String {
        let mut said = String::new();
        self.pieces(language, &mut |(Piece::Words(text) | Piece::Value(text))| said.push_str(text));
        said
    }

    /// What [`say`](Self::say) joins, so that a page can set names and keys apart.
    pub fn pieces(&self, language: Language, each: &mut impl FnMut(Piece)) {
        let mut rest = match language {
            Language::English => self.template.english,
            Language::Chinese => self.template.chinese,
        };
        while let Some(brace) = rest.find(['{', '}']) {
            let after = &rest[brace + 1..];
            if let Some(after) = after.strip_prefix(&rest[brace..=brace]) {
                each(Piece::Words(&rest[..=brace]));
                rest = after;
                continue;
            }
            each(Piece::Words(&rest[..brace]));
            let (name, after) = after.split_once('}').unwrap_or((after, ""));
            match self.arguments().find(|(parameter, _)| *parameter == name) {
                Some((_, Argument::Text(text))) => each(Piece::Value(text)),
                Some((_, Argument::Count(count))) => each(Piece::Words(&count.to_string())),
                Some((_, Argument::Phrase(phrase))) => phrase.pieces(language, each),
                None => {}
            }
            rest = after;
        }
        each(Piece::Words(rest));
    }
}

/// Keeps a long value from burying the message that quotes it.
pub(crate) fn shortened(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A name could otherwise forge a line of a report, or steer the terminal.
#[cfg(feature = "cli")]
pub(crate) fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() { escaped.extend(letter.escape_default()) } else { escaped.push(letter) }
    }
    escaped
}

pub enum Piece<'a> {
    Words(&'a str),
    /// A text argument, which is the same in every language.
    Value(&'a str),
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.say(Language::English))
    }
}

/// Defines one function a phrase, from its English and its Simplified Chinese.
///
/// The build fails if either is missing, or if either does not use exactly the listed parameters.
///
/// ```
/// warren::phrases! {
///     queue_is_full(queue) = "{queue} is full", "{queue} 已满";
/// }
/// assert_eq!(queue_is_full("audit").say(warren::text::Language::Chinese), "audit 已满");
/// ```
#[macro_export]
macro_rules! phrases {
    ($($code:ident($($parameter:ident),*) = $english:literal, $chinese:literal;)*) => {$(
        pub fn $code($($parameter: impl Into<$crate::text::Argument>),*) -> $crate::text::Phrase {
            const _: fn() = || {
                let _ = format_args!($english $(, $parameter = "")*);
                let _ = format_args!($chinese $(, $parameter = "")*);
            };
            const TEMPLATE: $crate::text::Template = $crate::text::Template {
                code: stringify!($code),
                parameters: &[$(stringify!($parameter)),*],
                english: $english,
                chinese: $chinese,
            };
            $crate::text::Phrase::new(&TEMPLATE, Box::new([$($parameter.into()),*]))
        }
    )*};
}

#[cfg(test)]
mod tests {
    use super::*;

    phrases! {
        moved(what, to) = "{what} went to {to} {{here}}", "{to} 收到了 {what}";
        a_copy() = "a copy", "一份副本";
    }

    #[test]
    fn nested_phrases_follow_the_language() {
        assert_eq!(moved(a_copy(), "q").to_string(), "a copy went to q {here}");
        assert_eq!(moved(a_copy(), 7_u32).say(Language::Chinese), "7 收到了 一份副本");
    }

    #[test]
    fn braces_in_an_argument_stay_text() {
        assert_eq!(moved("{to}}", "q").to_string(), "{to}} went to q {here}");
    }
}
