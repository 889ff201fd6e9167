//! The scenarios saved in this browser. Saving never replaces anything but the text that it grew from.
//!
//! Each is one `localStorage` item: a line with the format's version and the time, and then the text.
//! Every release must read what every earlier one wrote; `web/formats/` holds a sample of each.

use gloo::utils::window;
use warren::broker::Version;
use warren::scenario::Document;
use wasm_bindgen::JsValue;
use web_sys::Storage;

const PREFIX: &str = "warren.scenario.";
const VERSION: &str = "v1 ";
/// In session storage, the reference to this tab's scenario.
const OPEN_HERE: &str = "warren.open";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    /// Empty for a text that has not been saved.
    pub key: String,
    /// An ISO 8601 time, so that text order is time order.
    pub saved_at: String,
    pub text: String,
}

impl Saved {
    pub fn unsaved(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// `None` for a later release's format, which is then neither listed nor written over.
    fn decode(key: String, stored: &str) -> Option<Self> {
        let (head, text) = stored.split_once('\n')?;
        let saved_at = head.strip_prefix(VERSION).or((!head.starts_with('v')).then_some(head))?;
        Some(Self { key, saved_at: saved_at.to_owned(), text: text.to_owned() })
    }

    fn encode(&self) -> String {
        [VERSION, &self.saved_at, "\n", &self.text].concat()
    }

    /// Saves `text` as the next version of this. Until it differs there is nothing to save, so a link or a
    /// lesson that is only looked at never joins the list.
    pub fn update(&mut self, text: &str) -> Result<(), JsValue> {
        if self.text == text { Ok(()) } else { self.write(text) }
    }

    /// How to find it again: its key or, until it has one, a line break and its text.
    pub fn reference(&self) -> String {
        if self.key.is_empty() { ["\n", &self.text].concat() } else { self.key.clone() }
    }

    pub fn referred_to(reference: &str) -> Option<Self> {
        reference.strip_prefix('\n').map(|text| Self::unsaved(text.to_owned())).or_else(|| read(reference))
    }

    fn write(&mut self, text: &str) -> Result<(), JsValue> {
        let saved_at = String::from(js_sys::Date::new_0().to_iso_string());
        let key = match read(&self.key) {
            Some(stored) if stored == *self => stored.key,
            // Two tabs may save in the same millisecond.
            _ => format!("{PREFIX}{saved_at}.{}", (js_sys::Math::random() * 1e9) as u32),
        };
        let next = Self { key, saved_at, text: text.to_owned() };
        local_storage()?.set_item(&next.key, &next.encode())?;
        *self = next;
        Ok(())
    }

    /// Notes that this tab has it open.
    pub fn remember(&self) {
        let Some(storage) = session_storage() else { return };
        if storage.set_item(OPEN_HERE, &self.reference()).is_err() {
            let _ = storage.remove_item(OPEN_HERE);
        }
    }
}

pub fn local_storage() -> Result<Storage, JsValue> {
    window().local_storage()?.ok_or(JsValue::NULL)
}

pub fn session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read(key: &str) -> Option<Saved> {
    let stored = local_storage().ok()?.get_item(key).ok()??;
    Saved::decode(key.to_owned(), &stored)
}

/// The text of a new scenario.
pub fn blank() -> String {
    Document::default().on_version(Version::LATEST).text().to_owned()
}

/// Newest first, without those that have been emptied.
pub fn list() -> Result<Vec<Saved>, JsValue> {
    let storage = local_storage()?;
    let keys = (0..storage.length()?).filter_map(|index| storage.key(index).ok()?);
    let all = keys.filter(|key| key.starts_with(PREFIX)).filter_map(|key| read(&key));
    let blank = blank();
    let mut list: Vec<Saved> = all.filter(|saved| !["", blank.trim()].contains(&saved.text.trim())).collect();
    list.sort_by(|a, b| b.saved_at.cmp(&a.saved_at));
    Ok(list)
}

/// What this tab last had open.
pub fn open_here() -> Option<Saved> {
    Saved::referred_to(&session_storage()?.get_item(OPEN_HERE).ok()??)
}

/// That, or else the latest work in any tab.
pub fn latest() -> Option<Saved> {
    open_here().or_else(|| list().ok()?.into_iter().next())
}

pub fn remove(key: &str) {
    if let Ok(storage) = local_storage() {
        let _ = storage.remove_item(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const V1: &str = include_str!("../../formats/v1.saved");

    #[test]
    fn every_released_format_is_read_and_a_later_one_is_left_alone() {
        for stored in [include_str!("../../formats/v0.saved"), V1] {
            let saved = Saved::decode(String::new(), stored).unwrap();
            assert_eq!(saved.saved_at, "2027-01-02T06:00:00.000Z");
            assert_eq!(saved.text, "title \"订单 backlog\"\nqueue orders max-length=200\n");
            assert_eq!(saved.encode(), V1);
        }
        assert_eq!(Saved::decode(String::new(), &V1.replacen("v1", "v2", 1)), None);
    }
}
