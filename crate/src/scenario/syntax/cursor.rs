//! Reads words, quoted text, lists and tables off one line.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Literal;
use crate::scenario::diagnostic::LineError;
use crate::scenario::{NodeKind, limits, words};
use crate::text::Phrase;

/// What word processors, input methods and other languages use for quotes. Taking one as part of
/// a name would misroute in silence.
pub(super) const MISTAKEN_QUOTES: [char; 8] = ['\'', '`', '“', '”', '‘', '’', '„', '＂'];

/// How many bytes of `text` make up a word that needs no quotes.
pub(super) fn word_length(text: &str) -> usize {
    let ends_word = |&(index, letter): &(usize, char)| match letter {
        '"' | '=' | ',' | '[' | ']' | '{' | '}' | '<' | '>' | '，' => true,
        '-' => text[index..].starts_with("->"),
        '/' => text[index..].starts_with("//"),
        _ => letter.is_whitespace(),
    };
    // Most words are all plain ASCII, which needs no decoding.
    let bytes = text.as_bytes();
    let mut plain = 0;
    while plain < bytes.len()
        && matches!(bytes[plain], b'#'..=b'+' | b'.' | b'0'..=b';' | b'A'..=b'Z' | b'_'..=b'z')
        || matches!(bytes[plain..], [b'-', b'0'..=b'9' | b'a'..=b'z', ..])
    {
        plain += 1;
    }
    let mut rest = text[plain..].char_indices().map(|(index, letter)| (plain + index, letter));
    rest.find(ends_word).map_or(text.len(), |(index, _)| index)
}

/// A byte-order mark lands in mid-text when files are joined.
fn skip_space(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// A position in a line, which is always at the start of a token or at the end of the code.
#[derive(Clone)]
pub struct Cursor<'a> {
    line: &'a str,
    position: usize,
    token_end: usize,
    /// The word at `position`, which is looked at several times.
    word: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut cursor = Self { line, position: 0, token_end: 0, word: "" };
        cursor.pass(0);
        cursor
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// The span from `start` to the end of the last token read.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.token_end.max(start)
    }

    pub fn follows_space(&self) -> bool {
        self.position > self.token_end
    }

    pub fn at_end(&self) -> bool {
        self.rest().is_empty() || self.sees("//")
    }

    pub fn sees(&self, symbol: &str) -> bool {
        self.rest().starts_with(symbol)
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let seen = self.sees(symbol);
        if seen {
            self.pass(symbol.len());
        }
        seen
    }

    /// The word here, which is empty at a symbol or a quote.
    pub fn peek_word(&self) -> &'a str {
        self.word
    }

    pub fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.pass(word.len());
        word
    }

    /// Passes one token, whatever it is. A quote left open runs to the end of the line.
    pub fn skip(&mut self) {
        if !self.sees("\"") {
            self.pass(self.token().len());
        } else if self.quoted().is_err() {
            self.pass(self.rest().len());
        }
    }

    /// Whether `name=` starts here.
    pub fn sees_option(&self) -> bool {
        !self.word.is_empty() && skip_space(&self.rest()[self.word.len()..]).starts_with('=')
    }

    /// Whether `name<` or `name>` starts here.
    pub fn sees_comparison(&self) -> bool {
        !self.word.is_empty() && skip_space(&self.rest()[self.word.len()..]).starts_with(['<', '>'])
    }

    /// Whether a value without a name starts here.
    pub fn sees_value(&self) -> bool {
        self.rest().starts_with(['"', '[', '{']) || !(self.peek_word().is_empty() || self.sees_option())
    }

    /// A fault on the token here.
    pub fn error(&self, problem: Phrase, hint: Phrase) -> LineError {
        LineError::new(problem, hint).at(self.position..self.position + self.token().len())
    }

    pub fn unexpected(&self, hint: Phrase) -> LineError {
        self.error(if self.at_end() { words::ends_early() } else { words::unexpected(self.token()) }, hint)
    }

    pub fn literal(&mut self) -> Result<Literal, LineError> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Literal, LineError> {
        if depth > limits::NESTING {
            return Err(self.error(words::too_deep(), words::at_most(limits::NESTING)));
        }
        if self.eat("[") {
            let mut items = Vec::new();
            while self.has_item("]", items.len())? {
                items.push(self.nested(depth + 1)?);
            }
            Ok(Literal::List(items))
        } else if self.eat("{") {
            let (mut entries, mut names) = (Vec::new(), FxHashSet::default());
            while self.has_item("}", entries.len())? {
                let name = self.entry_name(&mut names)?;
                entries.push((name, self.nested(depth + 1)?));
            }
            Ok(Literal::Table(entries))
        } else if self.sees("\"") {
            self.quoted().map(Literal::Quoted)
        } else {
            self.bare().map(Literal::Word)
        }
    }

    /// Whether one of `kinds` and then a name start here, as in `queue billing`.
    pub fn sees_node(&self, kinds: &[NodeKind]) -> bool {
        self.clone().node_kind(kinds).is_some()
    }

    /// Reads `queue billing`, or a lone name as the kind `unmarked`.
    pub fn node(
        &mut self,
        kinds: &[NodeKind],
        unmarked: Option<NodeKind>,
    ) -> Option<Result<Literal, LineError>> {
        let kind = if self.sees_node(kinds) { self.node_kind(kinds) } else { unmarked }?;
        Some(self.name().map(|name| Literal::Node(kind, name)))
    }

    fn node_kind(&mut self, kinds: &[NodeKind]) -> Option<NodeKind> {
        let word = self.word();
        kinds.iter().copied().find(|kind| kind.keyword().eq_ignore_ascii_case(word) && self.sees_value())
    }

    fn name(&mut self) -> Result<String, LineError> {
        if self.sees("\"") { self.quoted() } else { self.bare() }
    }

    fn has_item(&mut self, close: &str, count: usize) -> Result<bool, LineError> {
        if count > 0 {
            self.eat(",");
        }
        if self.eat(close) {
            Ok(false)
        } else if self.at_end() {
            Err(self.unexpected(words::close_with(close)))
        } else if count == limits::ITEMS {
            Err(self.error(words::too_many_items(), words::at_most(limits::ITEMS)))
        } else {
            Ok(true)
        }
    }

    fn entry_name(&mut self, earlier: &mut FxHashSet<String>) -> Result<String, LineError> {
        let start = self.position;
        let name = self.name()?;
        if !earlier.insert(name.clone()) {
            return Err(LineError::new(words::given_twice(name), words::keep_one()).at(self.since(start)));
        }
        if self.eat("=") {
            Ok(name)
        } else {
            Err(self.unexpected(words::write_like("{format=pdf, pages=3}")))
        }
    }

    fn bare(&mut self) -> Result<String, LineError> {
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.unexpected(if self.at_end() {
                words::add_value()
            } else {
                words::use_quotes()
            }));
        }
        if word.starts_with(MISTAKEN_QUOTES) {
            return Err(self.error(words::wrong_quotes(), words::use_straight_quotes()));
        }
        if word.ends_with(':') && self.rest()[word.len()..].starts_with("//") {
            return Err(self.error(words::comment_in_address(), words::use_quotes()));
        }
        Ok(self.word().to_owned())
    }

    /// A backslash that starts no known escape stands for itself, so that patterns read naturally.
    fn quoted(&mut self) -> Result<String, LineError> {
        let mut text = String::new();
        let mut rest = &self.rest()[1..];
        while let Some(index) = rest.find(['"', '\\']) {
            text.push_str(&rest[..index]);
            let after = &rest[index + 1..];
            if rest[index..].starts_with('"') {
                self.pass(self.rest().len() - after.len());
                return Ok(text);
            }
            let (letter, length) = escape(after).unwrap_or(('\\', 0));
            text.push(letter);
            rest = &after[length..];
        }
        Err(LineError::new(words::open_quote(), words::close_with("\"")).at(self.position..self.line.len()))
    }

    fn token(&self) -> &'a str {
        let symbol = self.rest().chars().next().map_or(0, char::len_utf8);
        let arrow = if self.sees("->") || self.sees("<-") { 2 } else { 0 };
        &self.rest()[..self.word.len().max(symbol).max(arrow)]
    }

    fn rest(&self) -> &'a str {
        &self.line[self.position..]
    }

    fn pass(&mut self, length: usize) {
        self.token_end = self.position + length;
        let rest = skip_space(&self.line[self.token_end..]);
        self.position = self.line.len() - rest.len();
        self.word = &rest[..word_length(rest)];
    }
}

/// The character that the text after a backslash stands for, and how many bytes spell it.
fn escape(text: &str) -> Option<(char, usize)> {
    Some(match text.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        letter @ ('"' | '\\') => (letter, 1),
        _ => {
            let digits = text.strip_prefix("u{")?;
            let length = digits.bytes().take(7).position(|byte| byte == b'}')?;
            (char::from_u32(u32::from_str_radix(&digits[..length], 16).ok()?)?, length + 3)
        }
    })
}
