//! Passes a panic's message to the JavaScript that tells the user of it.

use js_sys::WebAssembly::RuntimeError;

/// Makes a panic throw an error that holds its message and place. Left alone, it would only say "unreachable".
pub fn set_hook() {
    // Yew would replace a hook that it was not told of.
    yew::set_custom_panic_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        wasm_bindgen::throw_val(RuntimeError::new(&info.to_string()).into());
    }));
}
