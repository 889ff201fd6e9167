//! What Warren says, kept as data (a code and arguments) until the edge picks a language.

mod argument;
mod compact;

use std::fmt;

pub use argument::Argument;
pub use compact::{contains, lowercase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
///
/// It is one pointer, and is built by a chain of calls, since WebAssembly moves anything wider through memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    /// The English, the Chinese, the code and then each parameter, with a NUL between. One string, because
    /// the addresses of several would weigh as much in the download as the words do.
    template: &'static str,
    arguments: Vec<Argument>,
}

impl Phrase {
    #[doc(hidden)]
    #[inline(never)]
    pub fn new(template: &'static str) -> Self {
        Self(Box::new(Parts { template, arguments: Vec::new() }))
    }

    #[doc(hidden)]
    #[inline(never)]
    pub fn with(mut self, argument: impl Into<Argument>) -> Self {
        self.0.arguments.push(argument.into());
        self
    }

    fn part(&self, index: usize) -> &'static str {
        self.0.template.split('\0').nth(index).unwrap_or_default()
    }

    #[cfg(any(feature = "serde", not(all(feature = "page", target_family = "wasm"))))]
    pub fn code(&self) -> &'static str {
        self.part(2)
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument)> {
        self.0.template.split('\0').skip(3).zip(&self.0.arguments)
    }

    pub fn say(&self, language: Language) -> String {
        let mut said = String::new();
        self.pieces(language, &mut |(Piece::Words(text) | Piece::Value(text))| said.push_str(text));
        said
    }

    /// What [`say`](Self::say) joins, so that a page can set names and keys apart.
    pub fn pieces(&self, language: Language, each: &mut dyn FnMut(Piece)) {
        let mut rest = self.part(match language {
            Language::English => 0,
            Language::Chinese => 1,
        });
        while let Some(brace) = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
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
            $crate::text::Phrase::new(
                concat!($english, "\0", $chinese, "\0", $crate::phrase_code!($code) $(, "\0", stringify!($parameter))*),
            )$(.with($parameter))*
        }
    )*};
}

#[cfg(any(feature = "serde", not(all(feature = "page", target_family = "wasm"))))]
#[doc(hidden)]
#[macro_export]
macro_rules! phrase_code {
    ($code:ident) => {
        stringify!($code)
    };
}

/// The page only says its phrases.
#[cfg(all(feature = "page", target_family = "wasm", not(feature = "serde")))]
#[doc(hidden)]
#[macro_export]
macro_rules! phrase_code {
    ($code:ident) => {
        ""
    };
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
