use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use super::errors::source_error;
use super::input::{self, from_js};
use super::route_buffers::Buffers;
use super::to_js;
use crate::broker::{self, Command, DEFAULT_VHOST, Refusal, Request, Version};
use crate::commands::Source;
use crate::value::Table;

#[wasm_bindgen(typescript_custom_section)]
const REQUEST: &str = "
/** A command and the client that gives it, `main` unless named, on its channel 1 unless another is named. */
export type Request = Command & { client?: string; channel?: number };

export interface BrokerOptions {
    /** Gives that version of RabbitMQ as it is installed, with its optional plugins off. The default is 4.2. */
    rabbitmq?: '4.3' | '4.2' | '3.13';
    /** Whether `x-delayed-message`, `x-random` and `x-recent-history` exist. The default is true unless `rabbitmq` is given. */
    plugins?: boolean;
}
";

/// Serde lets a variant without fields ignore unknown ones, so those commands are read as this too.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestWithoutFields {
    #[serde(rename = "op")]
    _op: String,
    #[serde(rename = "client")]
    _client: Option<String>,
    #[serde(rename = "channel")]
    _channel: Option<u16>,
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    rabbitmq: Option<String>,
    plugins: Option<bool>,
}

/// RabbitMQ's routing and queueing, with a clock that only `wait` moves.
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
        #[wasm_bindgen(unchecked_optional_param_type = "string | BrokerOptions")] source: Option<Object>,
    ) -> Result<Self, JsValue> {
        let broker = match source.as_ref().and_then(|source| source.as_string()) {
            Some(text) => Source::read("", text)
                .and_then(|source| source.declare())
                .map_err(source_error)?
                .into_broker(),
            None => empty_broker(input::options(source)?)?,
        };
        Ok(Self { broker, buffers: Buffers::default() })
    }

    /// Runs one command until nothing more can happen. What the broker refuses is in the outcome's `error`;
    /// only a malformed command throws.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Request")] command: JsValue,
    ) -> Result<JsValue, JsValue> {
        let request: Request = from_js("command", &command)?;
        if matches!(
            request.command,
            Command::Disconnect
                | Command::Restart
                | Command::ChannelOpen
                | Command::ChannelClose
                | Command::ConfirmSelect
                | Command::TxSelect
                | Command::TxCommit
                | Command::TxRollback
        ) {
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

fn empty_broker(Options { rabbitmq, plugins }: Options) -> Result<broker::Broker, JsValue> {
    let version = rabbitmq.as_deref().map_or(Some(Version::default()), Version::from_name);
    let unknown =
        || input::invalid("options", &format!("rabbitmq must be one of {}", Version::NAMES.join(", ")));
    let broker = broker::Broker::with_version(version.ok_or_else(unknown)?);
    Ok(if plugins.unwrap_or(rabbitmq.is_none()) { broker } else { broker.without_plugins() })
}
