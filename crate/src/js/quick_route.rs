//! The Rust half of quick_route.js.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::broker::Broker;
use super::route_buffers::{Buffers, ROOM};
use crate::broker::VhostId;
use crate::value::Table;

#[wasm_bindgen(module = "/src/js/quick_route.js")]
extern "C" {
    #[wasm_bindgen(js_name = wrapRoute)]
    fn wrap_route(prototype: &Object, memory: JsValue, room: usize);
}

pub fn install() {
    wrap_route(&Object::get_prototype_of(&Broker::default().into()), wasm_bindgen::memory(), ROOM);
}

#[wasm_bindgen]
impl Broker {
    #[wasm_bindgen(js_name = _textAddress, skip_typescript)]
    pub fn text_address(&mut self) -> *mut u8 {
        self.buffers.text.as_mut_ptr()
    }

    /// The address of the result, or null if the broker refuses.
    #[wasm_bindgen(js_name = _routeText, skip_typescript)]
    pub fn route_text(&mut self, exchange_length: usize, key_length: usize) -> *const u32 {
        self.find_queues(exchange_length, key_length).map_or(std::ptr::null(), <[u32]>::as_ptr)
    }

    /// The script may keep it until an index is reused: JavaScript has no way to rename a queue.
    #[wasm_bindgen(js_name = _queueName, skip_typescript)]
    pub fn queue_name(&self, index: u32) -> String {
        self.broker.queue_at(index).name.to_string()
    }
}

impl Broker {
    fn find_queues(&mut self, exchange_length: usize, key_length: usize) -> Option<&[u32]> {
        let Buffers { text, found } = &mut self.buffers;
        let (exchange, key) = str::from_utf8(text.get(..exchange_length + key_length)?)
            .ok()?
            .split_at_checked(exchange_length)?;
        let queues = self.broker.test_key(VhostId::DEFAULT, exchange, key, &Table::new(), false).ok()?;
        found.clear();
        found.push(self.broker.reused_queue_indexes() as u32);
        found.push(queues.len() as u32);
        found.extend(queues.iter().map(|id| id.index() as u32));
        Some(found)
    }
}
