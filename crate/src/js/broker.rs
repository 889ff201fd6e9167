use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::quick_route::Buffers;
use super::{from_js, to_js};
use crate::broker::{self, Request, VhostId};
use crate::value::Table;

#[wasm_bindgen(typescript_custom_section)]
const REQUEST: &str = "
/** A command and the client that gives it, `main` unless named. */
export type Request = Command & { client?: string };
";

/// RabbitMQ 4.2's routing and queueing, with a clock that only `wait` moves.
#[wasm_bindgen]
#[derive(Default)]
pub struct Broker {
    pub(super) broker: broker::Broker,
    pub(super) buffers: Buffers,
}

#[wasm_bindgen]
impl Broker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs one command until nothing more can happen. What the broker refuses is in the outcome's `error`;
    /// only a malformed command throws.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Request")] command: JsValue,
    ) -> Result<JsValue, JsValue> {
        let request: Request = from_js("command", &command)?;
        Ok(to_js(&self.broker.apply(request))?)
    }

    /// The names of the queues in vhost `/` that a message would reach, without publishing it.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn route(
        &self,
        exchange: &str,
        key: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "Table")] headers: Option<js_sys::Object>,
    ) -> Result<Array, JsValue> {
        let headers = headers.map_or(Ok(Table::new()), |headers| from_js("headers", &headers))?;
        let queues =
            self.broker.test_key(VhostId::DEFAULT, exchange, key, &headers, false).map_err(JsError::from)?;
        Ok(queues.iter().map(|id| JsValue::from_str(&self.broker.queue(*id).name)).collect())
    }
}
