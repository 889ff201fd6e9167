//! A scenario's text as a URL fragment: `v1.` and then zlib data in URL-safe base64.
//!
//! The compressor first reads [`DICTIONARY`], whose own output is left out of the link, so that
//! even a short scenario compresses well. zlib's checksum tells a damaged link.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::CompressionLevel;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{limits, units, words};
use crate::broker::MessageId;
use crate::text::Phrase;
use crate::time::Micros;

const VERSION: u32 = 1;
/// RFC 1950.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

/// Part of format 1: changing a byte of it breaks every link made so far.
const DICTIONARY: &str = "the message that when with this are not and for then each every \
notification payment shipping analytics events tasks jobs logs error warning info created failed email audit billing \
user permission policy pattern= apply-to= vhost= quorum stream delivery-limit= expires= single-active exclusive \
auto-delete transient mandatory arguments={x-max-bytes= max-priority= priority=[ headers={match=any body= size= \
overflow=reject-publish-dlx drop-head on-fail=requeue crash hold poison= ack=auto burst= start= forward= retry= \
\nseed \nnote \"\nat 10s expect ready= acked= dropped= dead-lettered= restart pause resume purge unbind publish \
\npin producer \npin exchange \npin queue \npin consumer \ntitle \"\n// \
\nexchange unrouted fanout\nexchange dead direct\nexchange orders topic alternate=\
\nqueue work max-length=10\nqueue retry ttl=10s dlx=\"\" dlx-key=\n\nbind orders -> exchange order.*.#\nbind \
\n\nproducer shop -> orders key=[order. rate=1/s count=100\nconsumer worker <- prefetch=1 work=100ms fail=10%\nconsumer ";

/// The fragment for `text`, without its `#`.
pub fn encode(text: &str) -> Result<String, Phrase> {
    if text.len() > limits::LINK_TEXT_BYTES {
        return Err(words::too_large_for_link(limits::LINK_TEXT_BYTES >> 20));
    }
    let mut compressor =
        Box::new(CompressorOxide::with_format_and_level(DataFormat::Zlib, CompressionLevel::BestCompression));
    compress_to_output(&mut compressor, DICTIONARY.as_bytes(), TDEFLFlush::Sync, |_| true);
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, text.as_bytes(), TDEFLFlush::Finish, |bytes| {
        packed.extend_from_slice(bytes);
        true
    });
    Ok(format!("v{VERSION}.{}", BASE64.encode(packed)))
}

/// The text in `fragment`, which may start with `#` and go on with `&name=value` options.
pub fn decode(fragment: &str) -> Result<String, Phrase> {
    let fragment = fragment.trim().trim_start_matches('#');
    let (version, data) = fragment
        .split('&')
        .next()
        .and_then(|main| main.strip_prefix('v')?.split_once('.'))
        .ok_or_else(words::link_damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => return Err(words::link_too_new(version)),
        _ => return Err(words::link_damaged()),
    }
    // The dictionary goes back in front of the data, as a block that is not compressed (RFC 1951).
    let [low, high] = (DICTIONARY.len() as u16).to_le_bytes();
    let mut packed = [&ZLIB_HEADER, &[0, low, high, !low, !high][..], DICTIONARY.as_bytes()].concat();
    BASE64.decode_vec(data, &mut packed).map_err(|_| words::link_damaged())?;
    let mut text = decompress_to_vec_zlib_with_limit(&packed, DICTIONARY.len() + limits::LINK_TEXT_BYTES)
        .map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => words::link_too_large(limits::LINK_TEXT_BYTES >> 20),
            _ => words::link_damaged(),
        })?;
    String::from_utf8(text.split_off(DICTIONARY.len())).map_err(|_| words::link_damaged())
}

/// The fragment of `text`, if that is a whole link or a fragment alone, and so cannot be a scenario.
pub fn fragment_in(text: &str) -> Option<&str> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let (page, fragment) = text.split_once('#').unwrap_or(("", text));
    let version = fragment.strip_prefix('v')?.split_once('.')?.0;
    let is_link = (page.is_empty() || page.contains("://")) && version.parse::<u32>().is_ok();
    (is_link && !text.contains(char::is_whitespace)).then_some(fragment)
}

/// Where in its run a link opens. `Display` gives the options to put after the scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub at: Option<Micros>,
    pub message: Option<MessageId>,
}

impl Bookmark {
    /// An option that cannot be read is left out, since the scenario is whole without it.
    pub fn read(fragment: &str) -> Self {
        let option = |name| fragment.trim().split('&').find_map(|option| option.strip_prefix(name));
        Self {
            at: option("at=").and_then(units::parse_duration).filter(|at| *at <= limits::DURATION),
            message: option("message=").and_then(units::parse_count).map(MessageId),
        }
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.map_or(Ok(()), |at| write!(out, "&at={}", units::print_duration(at)))?;
        self.message.map_or(Ok(()), |message| write!(out, "&message={}", message.0))
    }
}
