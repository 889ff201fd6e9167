//! `Error`s that say where in a text the trouble is.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;

use crate::commands::SourceError;
use crate::definitions::ImportError;
use crate::scenario::Diagnostic;

/// Has `line`, `column` and `hint`.
pub fn located_error(found: &Diagnostic) -> JsValue {
    let details = [
        ("line", found.line.into()),
        ("column", found.column.into()),
        ("hint", found.hint.to_string().into()),
    ];
    with_details(JsError::new(&found.to_string()).into(), details)
}

/// Has `line` and `column` if the JSON is broken.
pub fn import_error(found: &ImportError) -> JsValue {
    let place =
        found.place.iter().flat_map(|&(line, column)| [("line", line.into()), ("column", column.into())]);
    with_details(JsError::new(&found.to_string()).into(), place)
}

pub fn source_error(found: SourceError) -> JsValue {
    match found {
        SourceError::Unreadable(found) => import_error(&found),
        SourceError::Mistake(found) => located_error(&found),
    }
}

pub fn with_details(error: JsValue, details: impl IntoIterator<Item = (&'static str, JsValue)>) -> JsValue {
    for (name, value) in details {
        // Setting a property of a fresh error cannot fail.
        let _ = Reflect::set(&error, &name.into(), &value);
    }
    error
}
