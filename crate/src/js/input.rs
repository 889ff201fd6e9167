//! Reads what JavaScript passes in. Whatever is unknown or of the wrong type is an `Error` that names it.

use js_sys::Object;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

/// The field that says which command an object is.
const TAG: &str = "op";

#[wasm_bindgen(module = "/src/js/guards.js")]
extern "C" {
    #[wasm_bindgen(js_name = guardMethods)]
    fn guard_methods(prototype: &Object, class_name: &str);

    #[wasm_bindgen(js_name = toJson, catch)]
    fn to_json(what: &str, value: &JsValue) -> Result<String, JsValue>;
}

/// Makes the methods of `instance`'s class check their arguments, and that the object has not been freed.
pub fn guard_class_of(instance: impl Into<JsValue>, class_name: &str) {
    guard_methods(&Object::get_prototype_of(&instance.into()), class_name);
}

pub fn text(what: &str, value: &JsValue) -> Result<String, JsValue> {
    value.as_string().ok_or_else(|| js_sys::TypeError::new(&format!("{what} must be a string")).into())
}

/// Goes by way of JSON text, which drops `undefined` fields and refuses cycles and deep nesting.
pub fn from_js<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T, JsValue> {
    let text = to_json(what, value)?;
    serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        // The place is in text that the caller never saw.
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        match field_to_blame::<T>(&text, cause).filter(|_| !cause.starts_with("unknown field")) {
            Some(field) => invalid(what, &format!("field `{field}`: {cause}")),
            None => invalid(what, cause),
        }
    })
}

/// As [`from_js`], with the defaults for no options at all.
pub fn options<T: DeserializeOwned + Default>(value: Option<Object>) -> Result<T, JsValue> {
    match value {
        Some(value) if !value.is_object() || value.is_array() => {
            Err(invalid("options", "they must be an object"))
        }
        Some(value) => from_js("options", &value),
        None => Ok(T::default()),
    }
}

pub fn invalid(what: &str, cause: &str) -> JsValue {
    js_sys::TypeError::new(&format!("Invalid {what}: {cause}")).into()
}

/// The field that alone gives the error `cause`. Serde loses the path inside a tagged enum, so each field is tried.
fn field_to_blame<T: DeserializeOwned>(text: &str, cause: &str) -> Option<String> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).ok()?;
    let tag = fields.remove_entry(TAG);
    let gives_cause = |field: Option<&(String, Value)>| {
        let alone = Value::Object(tag.iter().chain(field).cloned().collect());
        T::deserialize(&alone).is_err_and(|error| error.to_string() == cause)
    };
    if gives_cause(None) {
        return (!cause.starts_with("missing field")).then(|| TAG.to_owned());
    }
    fields.into_iter().find(|field| gives_cause(Some(field))).map(|(name, _)| name)
}
