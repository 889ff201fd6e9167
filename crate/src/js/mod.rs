//! The engine for JavaScript. Results are plain objects, and failures are `Error`s.

mod broker;
mod code;
mod command_line;
mod commands;
mod definitions;
mod errors;
mod explain;
mod input;
mod quick_route;
mod route_buffers;
mod simulation;
mod svg;
mod sweep;

use js_sys::{Array, Map, Object, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() -> Result<(), JsValue> {
    console_error_panic_hook::set_once();
    input::guard_class_of(broker::Broker::default(), "Broker");
    input::guard_class_of(simulation::Simulation::new("".into())?, "Simulation");
    quick_route::install();
    Ok(())
}

#[wasm_bindgen(typescript_custom_section)]
const VALUES: &str = "
export type Value = null | boolean | number | string | Uint8Array | Value[] | Table;
export type Body = string | Uint8Array;
export interface Table { [name: string]: Value | undefined }
";

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible()
        .serialize_maps_as_objects(false)
        .serialize_bytes_as_arrays(false);
    Ok(without_maps(value.serialize(&serializer)?))
}

/// Maps hold users' names. Assigning those to an object would lose `__proto__`; `fromEntries` does not.
fn without_maps(value: JsValue) -> JsValue {
    if !value.is_object() || value.is_instance_of::<Uint8Array>() {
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
