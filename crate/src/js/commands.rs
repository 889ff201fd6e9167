//! `check`, `diff`, `run` and `upgrade`, which give what the command line gives with `--json`.

use js_sys::Object;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::errors::{source_error, with_details};
use super::{input, to_js};
use crate::broker::Version;
use crate::commands::{
    CheckReport, DiffReport, KnownProblems, RunReport, Source, SourceError, UpgradeReport,
};
use crate::scenario::limits;
use crate::text::Language;
use crate::time::{MILLISECOND, Micros};

/// What a report calls a text that has no other name.
pub const UNNAMED: &str = "input";

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct CheckOptions {
    /// Fail on risks too, and on anything that is not simulated.
    strict: bool,
    /// The text of an earlier version. Its problems are not reported.
    since: Option<String>,
    /// The text of a baseline file. Its problems are not reported.
    baseline: Option<String>,
    /// What the report calls the text.
    file: Option<String>,
    /// A tag such as `zh`. The default is English.
    language: String,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct DiffOptions {
    /// A tag such as `zh`. The default is English.
    language: String,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct RunOptions {
    /// How many milliseconds to count. The default is up to the last `expect` line, or else a minute.
    ms: Option<f64>,
    /// A tag such as `zh`. The default is English.
    language: String,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct UpgradeOptions {
    /// The version that it runs on now. The default is the one that the text names.
    #[tsify(type = "'4.2' | '3.13'")]
    rabbitmq: Option<String>,
    /// The version to upgrade to. The default is the latest.
    #[tsify(type = "'4.3' | '4.2'")]
    to: Option<String>,
    /// A tag such as `zh`. The default is English.
    language: String,
}

/// Lists the problems of a scenario or a definitions file. Throws only for a text that cannot be read at all.
#[wasm_bindgen(unchecked_return_type = "CheckReport")]
pub fn check(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "CheckOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let CheckOptions { strict, since, baseline, file, language } = input::options(options)?;
    let source = read(file.as_deref().unwrap_or(UNNAMED), input::text("text", &text)?)?;
    let mut known = KnownProblems::default();
    known
        .add_baseline(&baseline.unwrap_or_default())
        .map_err(|why| input::invalid("options", &format!("field `baseline`: {why}")))?;
    if let Some(earlier) = since {
        CheckReport::add_known(&read("since", earlier)?, &mut known);
    }
    Ok(to_js(&CheckReport::new(&source, known, strict, Language::from_tag(&language)))?)
}

/// Compares two topologies, each a scenario or a definitions file. An `Error` has the `file` that it is about.
#[wasm_bindgen(unchecked_return_type = "DiffReport")]
pub fn diff(
    #[wasm_bindgen(unchecked_param_type = "string")] before: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] after: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "DiffOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let DiffOptions { language } = input::options(options)?;
    let before = read("before", input::text("before", &before)?)?;
    let after = read("after", input::text("after", &after)?)?;
    let report = DiffReport::new(&before, &after, Language::from_tag(&language));
    Ok(to_js(&report.map_err(|(source, error)| error_in(&source.name, error))?)?)
}

/// Plays a scenario from the start, and gives a verdict on each `expect` line.
#[wasm_bindgen(unchecked_return_type = "RunReport")]
pub fn run(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "RunOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let RunOptions { ms, language } = input::options(options)?;
    let duration = duration("ms", ms)?;
    let source = read(UNNAMED, input::text("text", &text)?)?;
    let report = RunReport::new(&source, duration, Language::from_tag(&language));
    Ok(to_js(&report.map_err(source_error)?)?)
}

/// Runs a scenario or a definitions file on its version of RabbitMQ and on a later one, and lists what differs.
#[wasm_bindgen(unchecked_return_type = "UpgradeReport")]
pub fn upgrade(
    #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "UpgradeOptions")] options: Option<Object>,
) -> Result<JsValue, JsValue> {
    let UpgradeOptions { rabbitmq, to, language } = input::options(options)?;
    let version = |field: &str, name: Option<String>| {
        let unknown = || {
            input::invalid(
                "options",
                &format!("field `{field}` must be one of {}", Version::NAMES.join(", ")),
            )
        };
        name.map(|name| Version::from_name(&name).ok_or_else(unknown)).transpose()
    };
    let (from, to) = (version("rabbitmq", rabbitmq)?, version("to", to)?.unwrap_or(Version::LATEST));
    let source = Source::read_as(UNNAMED, input::text("text", &text)?, from)
        .map_err(|error| error_in(UNNAMED, error))?;
    Ok(to_js(&UpgradeReport::new(&source, to, Language::from_tag(&language)).map_err(source_error)?)?)
}

/// The option `field`, which is given in milliseconds.
pub fn duration(field: &str, milliseconds: Option<f64>) -> Result<Option<Micros>, JsValue> {
    let micros = milliseconds.map(|ms| (ms * MILLISECOND as f64).round());
    if micros.is_some_and(|micros| !(0.0..=limits::DURATION as f64).contains(&micros)) {
        return Err(input::invalid("options", &format!("field `{field}` must be from 0 to a hundred years")));
    }
    Ok(micros.map(|micros| micros as Micros))
}

pub fn read(name: &str, text: String) -> Result<Source, JsValue> {
    Source::read(name, text).map_err(|error| error_in(name, error))
}

fn error_in(name: &str, error: SourceError) -> JsValue {
    with_details(source_error(error), [("file", name.into())])
}
