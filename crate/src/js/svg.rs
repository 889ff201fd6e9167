//! `toSvg`, which gives what `warren convert --to svg --json` prints.

use js_sys::Object;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::commands::{UNNAMED, duration, read};
use super::errors::source_error;
use super::{input, to_js};
use crate::svg;
use crate::text::Language;

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct SvgOptions {
    /// In pixels, from 300 to 4,000. The default is 700.
    width: Option<f64>,
    /// How many milliseconds of the run to animate. Without it, the picture is still.
    ms: Option<f64>,
    /// The millisecond of the run that is shown, or that the animation starts from.
    at: Option<f64>,
    /// A tag such as `zh`. The default is English.
    language: String,
}

#[derive(Serialize, Tsify)]
pub struct Svg {
    text: String,
    /// What was sampled or left out.
    notes: Vec<String>,
}

/// Draws a scenario, a link or a definitions file. Throws for a mistake, or if there is nothing or too much to draw.
#[wasm_bindgen(js_name = toSvg, unchecked_return_type = "Svg")]
pub fn to_svg(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "SvgOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let SvgOptions { width, ms, at, language } = input::options(options)?;
    let width = width.map_or(Ok(svg::DEFAULT_WIDTH), svg::width);
    let width = width.map_err(|why| input::invalid("options", &format!("field `width`: {why}")))?;
    let (language, at, duration) = (Language::from_tag(&language), duration("at", at)?, duration("ms", ms)?);
    let source = read(UNNAMED, input::text("text", &text)?)?;
    let options = svg::Options { width, language, at: at.or(source.bookmark.at), duration };
    let drawn = svg::draw(source.checked().map_err(source_error)?.clone(), options);
    let drawn = drawn.map_err(|why| JsError::new(&why.say(language)))?;
    let imported = source.notes.iter().map(|note| note.say(language));
    let notes = imported.chain(drawn.notes.iter().map(|note| note.say(language))).collect();
    Ok(to_js(&Svg { text: drawn.text, notes })?)
}
