//! The eight bytes with which a client says what it speaks.

use super::words;
use crate::text::{Argument, Phrase};

/// Also the answer to any header that is not supported.
pub const AMQP_0_9_1: &[u8; 8] = b"AMQP\x00\x00\x09\x01";
/// RabbitMQ takes this as 0-9-1, and older releases of py-amqp send it.
const AMQP_0_9: &[u8; 8] = b"AMQP\x01\x01\x00\x09";

/// Names the protocol if it is another.
pub fn check(header: &[u8; 8]) -> Result<(), Phrase> {
    let protocol: Argument = match header {
        AMQP_0_9_1 | AMQP_0_9 => return Ok(()),
        [b'A', b'M', b'Q', b'P', _, 1, 0, 0] => "AMQP 1.0".into(),
        [b'A', b'M', b'Q', b'P', 1, 1, 0, 10] => "AMQP 0-10".into(),
        [b'A', b'M', b'Q', b'P', 1, 1, 8, 0] | [b'A', b'M', b'Q', b'P', 1, 1, 9, 1] => "AMQP 0-8".into(),
        [0x16, 0x03, ..] => "TLS".into(),
        [0x10, .., b'M', b'Q', _, _] | [0x10, .., b'M', b'Q', _] => "MQTT".into(),
        // The stream protocol begins with a size and the key of PeerProperties.
        [0, 0, _, _, 0, 0x11, 0, 1] => "RabbitMQ Stream".into(),
        b"CONNECT\n" | b"CONNECT\r" | [b'S', b'T', b'O', b'M', b'P', ..] => "STOMP".into(),
        _ if [&b"GET "[..], b"POST ", b"PUT ", b"HEAD "].iter().any(|verb| header.starts_with(verb)) => {
            "HTTP".into()
        }
        _ => words::unknown_protocol().into(),
    };
    Err(words::unsupported_protocol(protocol))
}
