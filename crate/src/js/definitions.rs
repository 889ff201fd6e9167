use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::errors::{import_error, located_error};
use super::{input, to_js};
use crate::definitions::{self, Notes};
use crate::scenario::Document;
use crate::text::Language;

#[derive(Serialize, tsify::Tsify)]
pub struct Imported {
    /// The text of a scenario.
    scenario: String,
    /// All that was changed, left out or not simulated.
    notes: Vec<String>,
}

/// Reads a definitions file, or a text that holds one. For broken JSON, throws an `Error` with `line` and `column`.
#[wasm_bindgen(js_name = importDefinitions, unchecked_return_type = "Imported")]
pub fn import_definitions(
    #[wasm_bindgen(unchecked_param_type = "string")] json: JsValue,
) -> Result<JsValue, JsValue> {
    let json = json.as_string().ok_or_else(|| JsError::new("importDefinitions takes the text of a file"))?;
    let imported = definitions::import(&json).map_err(|error| import_error(&error))?;
    let notes = imported.notes.iter().map(|note| note.say(Language::English)).collect();
    Ok(to_js(&Imported { scenario: imported.scenario, notes })?)
}

/// The text of a definitions file. Throws an `Error` with `line`, `column` and `hint` for a mistake in `scenario`.
#[wasm_bindgen(js_name = exportDefinitions)]
pub fn export_definitions(
    #[wasm_bindgen(unchecked_param_type = "string")] scenario: JsValue,
) -> Result<String, JsValue> {
    let text = input::text("A scenario", &scenario)?;
    let document = Document::parse(definitions::without_secrets(&text).unwrap_or(text));
    Ok(definitions::export(document.checked().map_err(located_error)?, &mut Notes::default()))
}
