//! `code`, which gives what `warren code --json` gives.

use js_sys::Object;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::commands::{UNNAMED, read};
use super::errors::source_error;
use super::{input, to_js};
use crate::commands::find_client;
use crate::export::program::CodeLanguage;
use crate::text::Language;

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct CodeOptions {
    /// The programming language. The default is Python.
    #[tsify(type = "'python' | 'node' | 'java'")]
    to: Option<String>,
    /// Which client is meant, if a producer and a consumer share the name.
    #[tsify(type = "'producer' | 'consumer'")]
    kind: Option<String>,
    /// Which client is meant, if several vhosts have the name.
    vhost: Option<String>,
    /// The language of the comments: a tag such as `zh`. The default is English.
    language: String,
}

/// Writes a runnable program for one of a scenario's producers or consumers.
#[wasm_bindgen(unchecked_return_type = "Program")]
pub fn code(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] client: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "CodeOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let CodeOptions { to, kind, vhost, language } = input::options(options)?;
    let to = to
        .map_or(Some(CodeLanguage::default()), |name| CodeLanguage::from_name(&name))
        .ok_or_else(|| input::invalid("options", "field `to` must be one of python, node, java"))?;
    let source = read(UNNAMED, input::text("text", &text)?)?;
    let scenario = source.checked().map_err(source_error)?;
    let client = find_client(scenario, &input::text("client", &client)?, kind.as_deref(), vhost.as_deref())
        .map_err(|problem| JsError::new(&problem.to_string()))?;
    Ok(to_js(&to.program(scenario, client, Language::from_tag(&language)))?)
}
