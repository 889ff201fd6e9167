//! `sweep`, which gives what the command line gives with `--json`.

use js_sys::Object;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::errors::source_error;
use super::{input, to_js};
use crate::commands::{Source, SweepReport};
use crate::sweep::Sweep;
use crate::text::{Language, Phrase};

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct SweepOptions {
    /// How many milliseconds each run lasts. The default is a minute.
    ms: Option<f64>,
    /// The one queue to measure.
    queue: Option<String>,
    /// A tag such as `zh`. The default is English.
    language: String,
}

/// Plays a scenario once for each value of an option, as in `worker.prefetch=1..50`, and measures each run.
#[wasm_bindgen(unchecked_return_type = "SweepReport")]
pub fn sweep(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] option: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "SweepOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let SweepOptions { ms, queue, language } = input::options(options)?;
    let language = Language::from_tag(&language);
    let source = Source::read("input", input::text("text", &text)?).map_err(source_error)?;
    source.start().map_err(source_error)?;
    let invalid = |what| move |why: Phrase| input::invalid(what, &why.say(language));
    let mut sweep =
        Sweep::read(source.document(), &input::text("option", &option)?).map_err(invalid("option"))?;
    if let Some(ms) = ms {
        sweep = sweep.lasting(&format!("{ms:.3}ms")).map_err(invalid("options"))?;
    }
    if let Some(queue) = queue {
        sweep = sweep.at_queue(&queue).map_err(invalid("options"))?;
    }
    Ok(to_js(&SweepReport::new(&source, &sweep, language))?)
}
