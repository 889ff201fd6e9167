//! The scenarios saved in this browser. Saving never replaces anything but the text that it grew from.

use gloo::utils::window;
use wasm_bindgen::JsValue;
use web_sys::Storage;

const PREFIX: &str = "warren.scenario.";
/// In session storage: the key of the scenario that this tab has open.
const OPEN_HERE: &str = "warren.open";

#[derive(Clone, PartialEq)]
pub struct Saved {
    pub key: String,
    /// An ISO 8601 time, so that text order is time order.
    pub saved_at: String,
    pub text: String,
}

pub fn local_storage() -> Result<Storage, JsValue> {
    window().local_storage()?.ok_or(JsValue::NULL)
}

fn session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn read(key: String) -> Option<Saved> {
    let stored = local_storage().ok()?.get_item(&key).ok()??;
    let (saved_at, text) = stored.split_once('\n')?;
    Some(Saved { key, saved_at: saved_at.to_owned(), text: text.to_owned() })
}

/// Newest first.
pub fn list() -> Vec<Saved> {
    let Ok(storage) = local_storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut list: Vec<Saved> = Vec::new();
    for saved in keys.filter(|key| key.starts_with(PREFIX)).filter_map(read) {
        list.insert(list.partition_point(|other| other.saved_at > saved.saved_at), saved);
    }
    list
}

/// What this tab was editing before a reload, or else the latest work in any tab.
pub fn latest() -> Option<Saved> {
    let open_here = session_storage().and_then(|storage| storage.get_item(OPEN_HERE).ok()?);
    open_here.and_then(read).or_else(|| list().into_iter().next())
}

pub fn remove(key: &str) {
    if let Ok(storage) = local_storage() {
        let _ = storage.remove_item(key);
    }
}

/// The saved copy of the open scenario, once it has one.
#[derive(Default)]
pub struct Slot(Option<Saved>);

impl Slot {
    /// Opening saves nothing: a link or the example takes a slot at its first edit.
    pub fn open(text: &str) -> Self {
        let slot = Self(list().into_iter().find(|saved| saved.text == text));
        slot.remember();
        slot
    }

    pub fn save(&mut self, text: &str) -> Result<(), JsValue> {
        let saved_at = String::from(js_sys::Date::new_0().to_iso_string());
        let key = match &self.0 {
            // If another tab has changed it since, both versions are kept.
            Some(saved) if read(saved.key.clone()).as_ref() == Some(saved) => saved.key.clone(),
            _ => format!("{PREFIX}{saved_at}"),
        };
        local_storage()?.set_item(&key, &format!("{saved_at}\n{text}"))?;
        self.0 = Some(Saved { key, saved_at, text: text.to_owned() });
        self.remember();
        Ok(())
    }

    fn remember(&self) {
        if let (Some(saved), Some(storage)) = (&self.0, session_storage()) {
            let _ = storage.set_item(OPEN_HERE, &saved.key);
        }
    }
}
