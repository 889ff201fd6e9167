//! Reads the syntax of PCRE 8, which Erlang 26 and 27 have.

use super::{Anchor, Node, Set, class};

const MAX_BYTES: usize = 16_384;
const MAX_DEPTH: u32 = 32;
const MAX_COUNT: u32 = 65_535;

pub(super) enum Error {
    /// RabbitMQ refuses the pattern, for this reason.
    Invalid(&'static str),
    /// The matcher cannot run it. Reading stops there, so the rest may still be invalid.
    Unsupported,
}

use Error::{Invalid, Unsupported};

type Parsed<T> = Result<T, Error>;

pub(super) fn parse(text: &str) -> Parsed<Node> {
    if text.len() > MAX_BYTES {
        return Err(Unsupported);
    }
    let mut parser = Parser { rest: text.as_bytes(), ..Parser::default() };
    let choices = parser.alternatives()?;
    if parser.rest.is_empty() { Ok(Node::Either(choices)) } else { Err(Invalid("unmatched parentheses")) }
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a [u8],
    options: Options,
    /// Between `\Q` and `\E`, where no byte is syntax.
    quoting: bool,
    depth: u32,
    captures: u32,
    capture_names: Vec<&'a [u8]>,
}

#[derive(Clone, Copy, Default)]
struct Options {
    ignore_case: bool,
    multiline: bool,
    dot_all: bool,
    extended: bool,
}

enum Member {
    Byte(u8),
    Class(Set),
}

impl<'a> Parser<'a> {
    fn sees(&self, syntax: &str) -> bool {
        !self.quoting && self.rest.starts_with(syntax.as_bytes())
    }

    fn eat(&mut self, syntax: &str) -> bool {
        self.sees(syntax) && self.rest.split_off(..syntax.len()).is_some()
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// The bytes before the next `end`, which is skipped too.
    fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let before = self.rest.split_off(..self.rest.iter().position(|&byte| byte == end)?);
        self.next().and(before)
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u32> {
        let digits = self.rest.iter().take(most_digits).map_while(|&byte| char::from(byte).to_digit(radix));
        let (count, number) = digits.fold((0, 0_u32), |(count, number), digit| {
            (count + 1, number.saturating_mul(radix).saturating_add(digit))
        });
        self.rest = &self.rest[count..];
        (count > 0).then_some(number)
    }

    fn skip_quote_marks(&mut self) {
        while let [b'\\', mark @ (b'E' | b'Q'), rest @ ..] = self.rest
            && !(self.quoting && *mark == b'Q')
        {
            (self.rest, self.quoting) = (rest, *mark == b'Q');
        }
    }

    /// Skips what may stand between an atom and its quantifier.
    fn skip_ignored(&mut self) -> Parsed<()> {
        loop {
            self.skip_quote_marks();
            let is_extended = self.options.extended && !self.quoting;
            if self.eat("(?#") {
                self.until(b')').ok_or(Invalid("missing ) after comment"))?;
            } else if is_extended && self.eat("#") {
                while self.next().is_some_and(|byte| byte != b'\n') {}
            } else if is_extended && self.rest.first().copied().is_some_and(class::is_space) {
                self.next();
            } else {
                return Ok(());
            }
        }
    }

    fn alternatives(&mut self) -> Parsed<Vec<Node>> {
        let (mut choices, mut sequence) = (Vec::new(), Vec::new());
        loop {
            self.skip_ignored()?;
            if self.rest.is_empty() || self.sees(")") {
                choices.push(Node::Sequence(sequence));
                return Ok(choices);
            } else if self.eat("|") {
                choices.push(Node::Sequence(std::mem::take(&mut sequence)));
            } else if let Some(atom) = self.atom()? {
                self.skip_ignored()?;
                sequence.push(self.repeated(atom)?);
            }
        }
    }

    /// `None` for what only sets options.
    fn atom(&mut self) -> Parsed<Option<Node>> {
        if self.quantifier()?.is_some() {
            return Err(Invalid("nothing to repeat"));
        }
        let Options { multiline, dot_all, .. } = self.options;
        let anchors = [
            ("^", if multiline { Anchor::LineStart } else { Anchor::Start }),
            ("$", if multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            ("\\A", Anchor::Start),
            ("\\G", Anchor::Start),
            ("\\z", Anchor::End),
            ("\\Z", Anchor::LastLineEnd),
            ("\\b", Anchor::WordBoundary(true)),
            ("\\B", Anchor::WordBoundary(false)),
        ];
        Ok(Some(if let Some(&(_, anchor)) = anchors.iter().find(|(syntax, _)| self.eat(syntax)) {
            Node::Anchor(anchor)
        } else if self.eat("(") {
            return self.group();
        } else if ["[[:<:]]", "[[:>:]]", "\\N{U"].iter().any(|syntax| self.sees(syntax)) {
            return Err(Unsupported);
        } else if self.posix_class()?.is_some() {
            return Err(Invalid("POSIX named classes are supported only within a class"));
        } else if self.eat("[") {
            Node::Byte(self.class()?)
        } else if dot_all && self.eat(".") {
            Node::Byte(!Set::EMPTY)
        } else if self.eat(".") || self.eat("\\N") {
            Node::Byte(!Set::of(b'\n'))
        } else {
            Node::Byte(match self.member(false)? {
                Member::Byte(byte) => self.fold_case(Set::of(byte)),
                Member::Class(bytes) => bytes,
            })
        }))
    }

    fn repeated(&mut self, node: Node) -> Parsed<Node> {
        let Some((min, max)) = self.quantifier()? else { return Ok(node) };
        let repeat = |min, max| Node::Repeat { node: Box::new(node.clone()), min, max };
        match node {
            Node::Anchor(_) => Err(Invalid("nothing to repeat")),
            // A possessive repeat stops only at its maximum, or before a byte that it cannot take.
            Node::Byte(_) if self.eat("+") => {
                let no_more = Node::Look { node: Box::new(node.clone()), ahead: true, wanted: false };
                Ok(Node::Either(vec![repeat(max, max), Node::Sequence(vec![repeat(min, max), no_more])]))
            }
            _ if self.sees("+") => Err(Unsupported),
            _ => {
                // Being lazy changes what a repeat captures, not whether it matches.
                self.eat("?");
                Ok(Node::Repeat { node: Box::new(node), min, max })
            }
        }
    }

    /// A brace that opens no count is an ordinary character.
    fn quantifier(&mut self) -> Parsed<Option<(u32, u32)>> {
        let signs = [("*", (0, u32::MAX)), ("+", (1, u32::MAX)), ("?", (0, 1))];
        if let Some(&(_, bounds)) = signs.iter().find(|(sign, _)| self.eat(sign)) {
            return Ok(Some(bounds));
        }
        let start = self.rest;
        let min = if self.eat("{") { self.number(10, usize::MAX) } else { None };
        let max = if min.is_some() && self.eat(",") { self.number(10, usize::MAX) } else { min };
        match min.filter(|_| self.eat("}")) {
            Some(min) if min.max(max.unwrap_or(0)) > MAX_COUNT => {
                Err(Invalid("number too big in {} quantifier"))
            }
            Some(min) if max.is_some_and(|max| max < min) => {
                Err(Invalid("numbers out of order in {} quantifier"))
            }
            Some(min) => Ok(Some((min, max.unwrap_or(u32::MAX)))),
            None => {
                self.rest = start;
                Ok(None)
            }
        }
    }

    fn group(&mut self) -> Parsed<Option<Node>> {
        let is_verb = matches!(self.rest, [b'*', b'A'..=b'Z' | b':', ..]);
        if is_verb || self.depth == MAX_DEPTH {
            return Err(Unsupported);
        }
        let outer = self.options;
        let looks = [("?=", true, true), ("?!", true, false), ("?<=", false, true), ("?<!", false, false)];
        let look = looks.into_iter().find(|(opening, ..)| self.eat(opening));
        if look.is_none() && !self.open_capture()? && !self.set_options()? {
            return Ok(None);
        }
        self.depth += 1;
        let choices = self.alternatives()?;
        (self.depth, self.options) = (self.depth - 1, outer);
        if !self.eat(")") {
            return Err(Invalid("missing )"));
        }
        Ok(Some(match look {
            Some((_, false, _)) if choices.iter().any(|choice| choice.fixed_length().is_none()) => {
                return Err(Invalid("lookbehind assertion is not fixed length"));
            }
            Some((_, ahead, wanted)) => Node::Look { node: Box::new(Node::Either(choices)), ahead, wanted },
            None => Node::Either(choices),
        }))
    }

    /// False, after the `?`, if the group captures nothing.
    fn open_capture(&mut self) -> Parsed<bool> {
        let brackets = [("?<", b'>'), ("?P<", b'>'), ("?'", b'\'')];
        match brackets.into_iter().find(|(opening, _)| self.eat(opening)) {
            Some((_, end)) => self.name_capture(end)?,
            None if self.eat("?") => return Ok(false),
            None => {}
        }
        self.captures += 1;
        Ok(true)
    }

    fn name_capture(&mut self, end: u8) -> Parsed<()> {
        let is_valid = |name: &&[u8]| {
            name.first().is_some_and(|first| !first.is_ascii_digit())
                && name.len() <= 32
                && name.iter().copied().all(class::is_word)
        };
        let name = self.until(end).filter(is_valid).ok_or(Invalid("syntax error in subpattern name"))?;
        if self.capture_names.contains(&name) {
            return Err(Invalid("two named subpatterns have the same name"));
        }
        self.capture_names.push(name);
        Ok(())
    }

    /// Reads what follows `(?`, and tells whether a group follows.
    fn set_options(&mut self) -> Parsed<bool> {
        let mut on = true;
        loop {
            match self.next() {
                Some(b'-') => on = false,
                Some(b'i') => self.options.ignore_case = on,
                Some(b'm') => self.options.multiline = on,
                Some(b's') => self.options.dot_all = on,
                Some(b'x') => self.options.extended = on,
                Some(b'U') => {}
                Some(end @ (b':' | b')')) => return Ok(end == b':'),
                // Atomic groups, branch resets, conditions, recursion, callouts and the rarest options.
                Some(b'>' | b'|' | b'(' | b'&' | b'+' | b'0'..=b'9' | b'C' | b'J' | b'P' | b'R' | b'X') => {
                    return Err(Unsupported);
                }
                _ => return Err(Invalid("unrecognized character after (? or (?-")),
            }
        }
    }

    fn class(&mut self) -> Parsed<Set> {
        self.skip_quote_marks();
        let negated = self.eat("^");
        let mut bytes = Set::EMPTY;
        self.skip_quote_marks();
        // A `]` that comes first is a member.
        loop {
            let member = self.class_member()?;
            bytes = bytes
                | match member {
                    Member::Byte(first) if !self.sees("-]") && self.eat("-") => match self.class_member()? {
                        Member::Byte(last) if first <= last => self.fold_case(Set::range(first, last)),
                        _ => return Err(Invalid("invalid range in character class")),
                    },
                    Member::Byte(byte) => self.fold_case(Set::of(byte)),
                    Member::Class(class) => class,
                };
            if self.eat("]") {
                return Ok(if negated { !bytes } else { bytes });
            }
        }
    }

    fn class_member(&mut self) -> Parsed<Member> {
        self.skip_quote_marks();
        let member = self.posix_class()?.map_or_else(|| self.member(true), |class| Ok(Member::Class(class)));
        self.skip_quote_marks();
        member
    }

    fn posix_class(&mut self) -> Parsed<Option<Set>> {
        let (false, [b'[', mark @ (b':' | b'.' | b'='), rest @ ..]) = (self.quoting, self.rest) else {
            return Ok(None);
        };
        let mut inside = rest.windows(2).take_while(|pair| pair[0] != b']' && *pair != [b'[', *mark]);
        let Some(length) = inside.position(|pair| *pair == [*mark, b']']) else { return Ok(None) };
        if *mark != b':' {
            return Err(Invalid("POSIX collating elements are not supported"));
        }
        self.rest = &rest[length + 2..];
        let class = match &rest[..length] {
            [b'^', name @ ..] => class::posix(name, self.options.ignore_case).map(|class| !class),
            name => class::posix(name, self.options.ignore_case),
        };
        class.map(Some).ok_or(Invalid("unknown POSIX class name"))
    }

    fn member(&mut self, in_class: bool) -> Parsed<Member> {
        if !self.eat("\\") {
            return self.next().map(Member::Byte).ok_or(Invalid("missing terminating ] for character class"));
        }
        let start = self.rest;
        if let Some(number) = self.number(10, usize::MAX) {
            self.rest = start;
            if !in_class && !self.sees("0") && number <= self.captures.max(7) {
                // It is a back-reference.
                return Err(Unsupported);
            }
            if let Some(code) = self.number(8, 3) {
                return byte_of(code);
            }
        }
        let escaped = self.next().ok_or(Invalid("\\ at end of pattern"))?;
        let signed = |class: Set| Member::Class(if escaped.is_ascii_lowercase() { class } else { !class });
        Ok(Member::Byte(match escaped {
            b'a' => 0x07,
            b'b' => 0x08,
            b'e' => 0x1b,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'c' => {
                let letter = self.next().filter(u8::is_ascii);
                letter.ok_or(Invalid("\\c must be followed by an ASCII character"))?.to_ascii_uppercase()
                    ^ 0x40
            }
            b'x' if !self.sees("{") => return byte_of(self.number(16, 2).unwrap_or(0)),
            b'o' | b'x' => {
                let radix = if escaped == b'o' { 8 } else { 16 };
                let code = if self.eat("{") { self.number(radix, usize::MAX) } else { None };
                return byte_of(code.filter(|_| self.eat("}")).ok_or(Invalid("malformed \\x{} or \\o{}"))?);
            }
            b'p' | b'P' => {
                let name = if self.eat("{") { self.until(b'}') } else { self.rest.split_off(..1) };
                let name = name.ok_or(Invalid("malformed \\P or \\p sequence"))?;
                return class::property(name).map(signed).ok_or(Unsupported);
            }
            b'l' | b'L' | b'N' | b'u' | b'U' => {
                return Err(Invalid("PCRE does not support this escape here"));
            }
            b'g' | b'k' | b'C' | b'K' | b'R' | b'X' if !in_class => return Err(Unsupported),
            _ => {
                return Ok(class::escaped(escaped.to_ascii_lowercase()).map_or(Member::Byte(escaped), signed));
            }
        }))
    }

    fn fold_case(&self, bytes: Set) -> Set {
        if self.options.ignore_case { class::in_either_case(bytes) } else { bytes }
    }
}

fn byte_of(code: u32) -> Parsed<Member> {
    code.try_into().map(Member::Byte).map_err(|_| Invalid("character value is too large"))
}
