//! Names the formats that people mistake for a scenario or a definitions file, and says what to use in their place.

use super::Content;
use crate::definitions::words;
use crate::text::Phrase;

/// How a gzip file starts, once its bytes have been decoded as UTF-8.
const GZIP_START: &str = "\u{1f}\u{fffd}";
const ZIP_START: &str = "PK\u{3}\u{4}";

/// What to say of bytes that are not text. `decoded` has replacement characters for them.
pub fn why_not_text(decoded: &str) -> Phrase {
    foreign_format(decoded).unwrap_or_else(|| Content::Binary.refusal())
}

/// `None` if the format is not recognised.
pub fn foreign_format(text: &str) -> Option<Phrase> {
    let start = text.trim_start();
    let has_line = |starts: &[&str]| {
        text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
    };
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let is_api_list = start.starts_with('[') || (start.starts_with('{') && has_key("page_count"));
    Some(if text.starts_with(GZIP_START) {
        words::is_compressed("gzip")
    } else if text.starts_with(ZIP_START) {
        words::is_compressed("zip")
    } else if is_api_list && has_key("vhost") {
        words::is_an_api_list()
    } else if has_line(&["resource \"", "provider \"", "terraform {", "module \""])
        || has_key("terraform_version")
    {
        words::is_deployment("Terraform")
    } else if has_line(&["asyncapi:"]) || has_key("asyncapi") {
        words::is_deployment("AsyncAPI")
    } else if has_line(&["apiVersion:"]) || has_key("apiVersion") {
        words::is_deployment("Kubernetes")
    } else if has_line(&["services:"]) && has_line(&["image:"]) {
        words::is_deployment("Docker Compose")
    } else if start.starts_with("#!") || has_line(&["rabbitmqctl ", "rabbitmqadmin ", "sudo rabbitmq"]) {
        words::is_a_script()
    } else {
        return None;
    })
}
