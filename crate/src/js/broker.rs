use js_sys::{Array, JsString, Object};
use wasm_bindgen::prelude::*;

use super::errors::source_error;
use super::input::{self, from_js};
use super::quick_route::Buffers;
use super::to_js;
use crate::broker::{self, Command, DEFAULT_VHOST, Refusal, Request};
use crate::commands::Source;
use crate::value::Table;

#[wasm_bindgen(typescript_custom_section)]
const REQUEST: &str = "
/** A command and the client that gives it, `main` unless named. */
export type Request = Command & { client?: string };
";

/// Serde lets a variant without fields ignore unknown ones, so those commands are read as this too.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestWithoutFields {
    #[serde(rename = "op")]
    _op: String,
    #[serde(rename = "client")]
    _client: Option<String>,
}

/// RabbitMQ 4.2's routing and queueing, with a clock that only `wait` moves.
#[wasm_bindgen]
#[derive(Default)]
pub struct Broker {
    pub(super) broker: broker::Broker,
    pub(super) buffers: Buffers,
}

#[wasm_bindgen]
impl Broker {
    /// An empty broker, or one with the topology of a scenario or a definitions file. It has no producers or consumers.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "string")] text: Option<JsString>,
    ) -> Result<Self, JsValue> {
        let Some(text) = text else { return Ok(Self::default()) };
        let source = Source::read("", input::text("text", &text)?).map_err(source_error)?;
        Ok(Self {
            broker: source.declare().map_err(source_error)?.into_broker(),
            buffers: Buffers::default(),
        })
    }

    /// Runs one command until nothing more can happen. What the broker refuses is in the outcome's `error`;
    /// only a malformed command throws.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Request")] command: JsValue,
    ) -> Result<JsValue, JsValue> {
        let request: Request = from_js("command", &command)?;
        if matches!(request.command, Command::Disconnect | Command::Restart) {
            from_js::<RequestWithoutFields>("command", &command)?;
        }
        Ok(to_js(&self.broker.apply(request))?)
    }

    /// The names of the queues that a message would reach, without publishing it. The default `vhost` is `/`.
    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn route(
        &self,
        exchange: &str,
        key: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "Table")] headers: Option<Object>,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] vhost: Option<String>,
    ) -> Result<Array, JsValue> {
        let headers = headers.map_or(Ok(Table::new()), |headers| from_js("headers", &headers))?;
        let vhost = vhost.unwrap_or_else(|| DEFAULT_VHOST.to_owned());
        let vhost =
            self.broker.vhost_id(&vhost).ok_or_else(|| JsError::from(Refusal::UnknownVhost { vhost }))?;
        let queues = self.broker.test_key(vhost, exchange, key, &headers, false).map_err(JsError::from)?;
        Ok(queues.iter().map(|id| JsValue::from_str(&self.broker.queue(*id).name)).collect())
    }
}
