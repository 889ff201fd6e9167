//! Code that is downloaded only when someone first needs it.
//!
//! A release build moves all that can be reached only through [`deferred`] to a second file: see
//! scripts/shrink. Any other build has it all from the start.

use std::cell::Cell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::language::use_language;

mod words {
    warren::phrases! {
        loading() = "Loading…", "正在加载…";
        not_loaded() = "This part could not be downloaded. Please try again.", "这部分没能下载，请重试。";
    }
}

#[wasm_bindgen]
extern "C" {
    /// Only a split build has it. It takes this module's exports, and promises to add the rest.
    #[wasm_bindgen(thread_local_v2, js_name = loadLater)]
    static LOADER: Option<Function>;
}

thread_local! {
    static IS_MISSING: Cell<bool> = Cell::new(LOADER.with(Option::is_some));
}

/// The stand-in for views whose code is still to come, if it is.
pub struct Later(Option<Html>);

impl Later {
    pub fn show(&self, view: impl FnOnce() -> Html) -> Html {
        match &self.0 {
            Some(stand_in) => stand_in.clone(),
            None => deferred(view),
        }
    }
}

#[inline(never)]
fn deferred<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts the download once `wanted`, and renders the calling component again when it ends.
#[hook]
pub fn use_later(wanted: bool) -> Later {
    let (language, failed) = (use_language(), use_state(|| false));
    let set_failed = failed.setter();
    use_effect_with(wanted && IS_MISSING.get(), move |&must_load| {
        if must_load {
            set_failed.set(false);
            spawn_local(async move { set_failed.set(load().await.is_err()) });
        }
    });
    Later(IS_MISSING.get().then(|| {
        let said = if *failed { words::not_loaded() } else { words::loading() };
        html! { <p class="loading" role="status">{ said.say(language) }</p> }
    }))
}

async fn load() -> Result<(), JsValue> {
    let Some(loader) = LOADER.with(Clone::clone) else { return Ok(()) };
    JsFuture::from(loader.call1(&loader, &wasm_bindgen::exports())?.unchecked_into::<Promise>()).await?;
    IS_MISSING.set(false);
    Ok(())
}
