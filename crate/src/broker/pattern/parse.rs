//! Reads PCRE's syntax.

use super::{Node, Set};

const MAX_BYTES: usize = 16_384;
const MAX_DEPTH: u32 = 32;
const UNSUPPORTED: &str = "Warren does not support this construct";

type Parsed<T> = Result<T, &'static str>;
type Test = fn(u8) -> bool;

const NAMED_CLASSES: [(&str, Test); 10] = [
    ("[:alnum:]", |byte| byte.is_ascii_alphanumeric()),
    ("[:alpha:]", |byte| byte.is_ascii_alphabetic()),
    ("[:digit:]", is_digit),
    ("[:graph:]", |byte| byte.is_ascii_graphic()),
    ("[:lower:]", |byte| byte.is_ascii_lowercase()),
    ("[:punct:]", |byte| byte.is_ascii_punctuation()),
    ("[:space:]", is_space),
    ("[:upper:]", |byte| byte.is_ascii_uppercase()),
    ("[:word:]", is_word),
    ("[:xdigit:]", |byte| byte.is_ascii_hexdigit()),
];

pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(super) fn parse(text: &str) -> Parsed<Node> {
    if text.len() > MAX_BYTES {
        return Err("it is longer than 16384 bytes");
    }
    let mut parser = Parser { rest: text.as_bytes(), ignore_case: false, depth: 0 };
    let node = parser.alternatives()?;
    if parser.rest.is_empty() { Ok(node) } else { Err("unmatched closing parenthesis") }
}

struct Parser<'a> {
    rest: &'a [u8],
    ignore_case: bool,
    depth: u32,
}

enum Member {
    Byte(u8),
    Class(Set),
}

impl Parser<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn alternatives(&mut self) -> Parsed<Node> {
        let (mut choices, mut sequence) = (Vec::new(), Vec::new());
        while !matches!(self.rest, [] | [b')', ..]) {
            if self.eat("|") {
                choices.push(Node::Sequence(std::mem::take(&mut sequence)));
            } else if self.eat("(?i)") {
                self.ignore_case = true;
            } else if self.eat("(?-i)") {
                self.ignore_case = false;
            } else if self.eat("\\Q") {
                while let Some(byte) = if self.eat("\\E") { None } else { self.next() } {
                    sequence.push(Node::Byte(self.fold_case(Set::of(byte))));
                }
            } else {
                let atom = self.atom()?;
                sequence.push(self.repeated(atom)?);
            }
        }
        choices.push(Node::Sequence(sequence));
        Ok(Node::Either(choices))
    }

    fn atom(&mut self) -> Parsed<Node> {
        if self.quantifier().is_some() {
            return Err("nothing to repeat");
        }
        Ok(if self.eat("(") {
            self.group()?
        } else if self.eat("[") {
            Node::Byte(self.class()?)
        } else if self.eat(".") {
            Node::Byte(!Set::of(b'\n'))
        } else if self.eat("^") || self.eat("\\A") {
            Node::Start
        } else if self.eat("$") || self.eat("\\z") || self.eat("\\Z") {
            Node::End
        } else if self.eat("\\b") {
            Node::WordBoundary(true)
        } else if self.eat("\\B") {
            Node::WordBoundary(false)
        } else {
            match self.member()? {
                Member::Byte(byte) => Node::Byte(self.fold_case(Set::of(byte))),
                Member::Class(bytes) => Node::Byte(bytes),
            }
        })
    }

    fn repeated(&mut self, node: Node) -> Parsed<Node> {
        let Some((min, max)) = self.quantifier() else { return Ok(node) };
        if matches!(node, Node::Start | Node::End | Node::WordBoundary(_)) {
            return Err("nothing to repeat");
        }
        if min > max {
            return Err("numbers out of order in {} quantifier");
        }
        if self.eat("+") {
            return Err(UNSUPPORTED);
        }
        // Being lazy changes what a repeat captures, not whether it matches.
        self.eat("?");
        Ok(Node::Repeat { node: Box::new(node), min, max })
    }

    /// A brace that opens no count is an ordinary character.
    fn quantifier(&mut self) -> Option<(u32, u32)> {
        let start = self.rest;
        let bounds = match self.next() {
            Some(b'*') => Some((0, u32::MAX)),
            Some(b'+') => Some((1, u32::MAX)),
            Some(b'?') => Some((0, 1)),
            Some(b'{') => self.number(10, 9).and_then(|min| {
                let max = if self.eat(",") { self.number(10, 9).unwrap_or(u32::MAX) } else { min };
                self.eat("}").then_some((min, max))
            }),
            _ => None,
        };
        if bounds.is_none() {
            self.rest = start;
        }
        bounds
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u32> {
        let digits = self.rest.iter().take(most_digits).map_while(|&byte| char::from(byte).to_digit(radix));
        let (count, number) =
            digits.fold((0, 0), |(count, number), digit| (count + 1, number * radix + digit));
        self.rest = &self.rest[count..];
        (count > 0).then_some(number)
    }

    fn group(&mut self) -> Parsed<Node> {
        if self.depth == MAX_DEPTH {
            return Err("parentheses are nested more than 32 deep");
        }
        let outer_case = self.ignore_case;
        let looks = [("?=", true, true), ("?!", true, false), ("?<=", false, true), ("?<!", false, false)];
        let look = looks.into_iter().find(|(opening, ..)| self.eat(opening));
        if look.is_none() && !self.eat("?:") {
            if self.eat("?i:") {
                self.ignore_case = true;
            } else if self.eat("?<") || self.eat("?P<") {
                while self.next().is_some_and(|byte| byte != b'>') {}
            } else if self.eat("?") {
                return Err(UNSUPPORTED);
            }
        }
        self.depth += 1;
        let node = self.alternatives()?;
        (self.depth, self.ignore_case) = (self.depth - 1, outer_case);
        if !self.eat(")") {
            return Err("missing closing parenthesis");
        }
        Ok(match look {
            Some((_, ahead, wanted)) => Node::Look { node: Box::new(node), ahead, wanted },
            None => node,
        })
    }

    fn class(&mut self) -> Parsed<Set> {
        let negated = self.eat("^");
        let mut bytes = Set::EMPTY;
        // A `]` that comes first is a member.
        while bytes.is_empty() || !self.eat("]") {
            let named = NAMED_CLASSES.iter().find(|(name, _)| self.eat(name));
            let member = match named {
                Some(&(_, test)) => Member::Class(Set::those(test)),
                None => self.member()?,
            };
            let added = match member {
                Member::Byte(first) if !self.rest.starts_with(b"-]") && self.eat("-") => {
                    match self.member()? {
                        Member::Byte(last) if first <= last => Set::range(first, last),
                        _ => return Err("invalid range in character class"),
                    }
                }
                Member::Byte(byte) => Set::of(byte),
                Member::Class(class) => class,
            };
            bytes = bytes | added;
        }
        Ok(if negated { !self.fold_case(bytes) } else { self.fold_case(bytes) })
    }

    fn member(&mut self) -> Parsed<Member> {
        let byte = self.next().ok_or("missing terminating ] for character class")?;
        if byte != b'\\' {
            return Ok(Member::Byte(byte));
        }
        let escaped = self.next().ok_or("\\ at end of pattern")?;
        let class = |test| {
            Member::Class(if escaped.is_ascii_lowercase() { Set::those(test) } else { !Set::those(test) })
        };
        Ok(match escaped {
            b'd' | b'D' => class(is_digit),
            b's' | b'S' => class(is_space),
            b'w' | b'W' => class(is_word),
            b'n' => Member::Byte(b'\n'),
            b'r' => Member::Byte(b'\r'),
            b't' => Member::Byte(b'\t'),
            b'x' => Member::Byte(self.number(16, 2).ok_or(UNSUPPORTED)? as u8),
            _ if escaped.is_ascii_alphanumeric() => return Err(UNSUPPORTED),
            _ => Member::Byte(escaped),
        })
    }

    fn fold_case(&self, bytes: Set) -> Set {
        if self.ignore_case {
            bytes | bytes.map(|byte| byte.is_ascii_alphabetic().then_some(byte ^ 0x20))
        } else {
            bytes
        }
    }
}
