//! The engine for JavaScript. Results are plain objects, and failures are `Error`s.

mod broker;
mod definitions;
mod explain;
mod quick_route;
mod simulation;

use js_sys::{Array, Map, Object};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    quick_route::install();
}

#[wasm_bindgen(typescript_custom_section)]
const VALUES: &str = "
export type Value = null | boolean | number | string | Value[] | Table;
export interface Table { [name: string]: Value | undefined }
";

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible().serialize_maps_as_objects(false);
    Ok(without_maps(value.serialize(&serializer)?))
}

/// Maps hold users' names. Assigning those to an object would lose `__proto__`; `fromEntries` does not.
fn without_maps(value: JsValue) -> JsValue {
    if !value.is_object() {
        return value;
    }
    if let Some(items) = value.dyn_ref::<Array>() {
        return items.iter().map(without_maps).collect::<Array>().into();
    }
    let entries = if value.is_instance_of::<Map>() {
        Array::from(&value)
    } else {
        Object::entries(value.unchecked_ref())
    };
    for entry in entries.iter().map(Array::unchecked_from_js) {
        entry.set(1, without_maps(entry.get(1)));
    }
    Object::from_entries(&entries).map_or(value, JsValue::from)
}

/// Goes by way of JSON text, which drops `undefined` fields and refuses cycles and deep nesting.
fn from_js<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T, JsValue> {
    let text = js_sys::JSON::stringify(value)?.as_string().unwrap_or_else(|| "null".to_owned());
    serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        // The place is in text that the caller never saw.
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        JsError::new(&format!("Invalid {what}: {cause}")).into()
    })
}
