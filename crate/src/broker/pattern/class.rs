//! The classes of bytes that patterns can name. Erlang reads each byte as a character of Latin-1.

use super::Set;

pub(super) fn is_word(byte: u8) -> bool {
    is_alphanumeric(byte) || byte == b'_'
}

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn is_upper(byte: u8) -> bool {
    matches!(byte, b'A'..=b'Z' | 0xc0..=0xd6 | 0xd8..=0xde)
}

fn is_lower(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | 0xaa | 0xb5 | 0xba | 0xdf..=0xf6 | 0xf8..=0xff)
}

fn is_letter(byte: u8) -> bool {
    is_upper(byte) || is_lower(byte)
}

fn is_alphanumeric(byte: u8) -> bool {
    is_letter(byte) || byte.is_ascii_digit()
}

fn is_graphic(byte: u8) -> bool {
    byte.is_ascii_graphic() || byte >= 0xa0
}

/// `[:name:]`
pub(super) fn posix(name: &[u8], ignore_case: bool) -> Option<Set> {
    Some(Set::those(match name {
        b"lower" | b"upper" if ignore_case => is_letter,
        b"alnum" => is_alphanumeric,
        b"alpha" => is_letter,
        b"ascii" => |_| true,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => |byte| byte != b' ' && !is_graphic(byte),
        b"digit" => |byte| byte.is_ascii_digit(),
        b"graph" => is_graphic,
        b"lower" => is_lower,
        b"print" => |byte| byte == b' ' || is_graphic(byte),
        b"punct" => |byte| is_graphic(byte) && !is_alphanumeric(byte),
        b"space" => is_space,
        b"upper" => is_upper,
        b"word" => is_word,
        b"xdigit" => |byte| byte.is_ascii_hexdigit(),
        _ => return None,
    }))
}

/// `\d` and its like, by the small letter.
pub(super) fn escaped(letter: u8) -> Option<Set> {
    Some(Set::those(match letter {
        b'd' => |byte| byte.is_ascii_digit(),
        b'h' => |byte| matches!(byte, b' ' | b'\t' | 0xa0),
        b's' => is_space,
        b'v' => |byte| matches!(byte, b'\n'..=b'\r' | 0x85),
        b'w' => is_word,
        _ => return None,
    }))
}

/// `\p{name}`, for the properties that names are likely to be tested for.
pub(super) fn property(name: &[u8]) -> Option<Set> {
    Some(Set::those(match name {
        b"L" => is_letter,
        b"Ll" => |byte| is_lower(byte) && !matches!(byte, 0xaa | 0xba),
        b"Lu" => is_upper,
        b"N" => |byte| matches!(byte, b'0'..=b'9' | 0xb2 | 0xb3 | 0xb9 | 0xbc..=0xbe),
        b"Nd" => |byte| byte.is_ascii_digit(),
        _ => return None,
    }))
}

pub(super) fn in_either_case(bytes: Set) -> Set {
    bytes | bytes.map(|byte| is_upper(byte & !0x20).then_some(byte ^ 0x20))
}
