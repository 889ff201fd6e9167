//! The methods that explain. Each `language` is a tag such as `zh`, and English by default.

use wasm_bindgen::prelude::*;

use super::broker::Broker;
use super::input::from_js;
use super::simulation::Simulation;
use super::to_js;
use crate::broker::{self, DEFAULT_VHOST, MessageId, QueueId};
use crate::explain::{Growth, JourneyTracker, KeyTest, RecentMessages, data};
use crate::scenario::{NodeKey, NodeKind};
use crate::simulation::History;
use crate::text::Language;
use crate::value::Table;

const MOST_LISTED: f64 = 100_000.0;

#[wasm_bindgen]
impl Broker {
    /// Why a message would reach `queue`, or why not. Nothing is published. The default `vhost` is `/`.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(
        &self,
        exchange: &str,
        key: &str,
        queue: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "Table")] headers: Option<js_sys::Object>,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] language: Option<String>,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] vhost: Option<String>,
    ) -> Result<JsValue, JsValue> {
        let vhost = vhost.as_deref().unwrap_or(DEFAULT_VHOST);
        let headers = headers.map_or(Ok(Table::new()), |headers| from_js("headers", &headers))?;
        let test = KeyTest::new(&self.broker, vhost, exchange, key, &headers).map_err(JsError::from)?;
        let find = |node: &NodeKey| self.broker.queue_id(&node.vhost, &node.name);
        let in_vhost = Some(NodeKey::new(NodeKind::Queue, vhost, queue)).filter(|node| find(node).is_some());
        let queue =
            in_vhost.map_or_else(|| find_queue(&self.broker, queue, find).map(|(_, node)| node), Ok)?;
        let explanation = test.explain(&queue);
        Ok(to_js(&data::Explanation::new(&explanation, spoken(language), None))?)
    }
}

#[wasm_bindgen]
impl Simulation {
    /// The latest messages, oldest first: 20 unless `count` says otherwise. Ids count up from 0.
    #[wasm_bindgen(unchecked_return_type = "MessageSummary[]")]
    pub fn messages(&mut self, count: Option<f64>) -> Result<JsValue, JsError> {
        let count = count.unwrap_or(20.0);
        if !(0.0..=MOST_LISTED).contains(&count) {
            return Err(JsError::new("messages takes a count from 0 to 100000"));
        }
        let recent = RecentMessages::new(self.history(), count as usize);
        to_js(&recent.messages.iter().map(data::MessageSummary::from).collect::<Vec<_>>())
    }

    /// All that has happened to a message so far.
    #[wasm_bindgen(unchecked_return_type = "Journey")]
    pub fn journey(&mut self, id: f64, language: Option<String>) -> Result<JsValue, JsError> {
        let journey = self.track(id)?.journey();
        to_js(&journey.map(|journey| data::Journey::new(&journey, spoken(language), &self.simulation)))
    }

    /// Why a message missed `queue`, or what became of it there.
    #[wasm_bindgen(js_name = whyNot, unchecked_return_type = "Explanation")]
    pub fn why_not(&mut self, id: f64, queue: &str, language: Option<String>) -> Result<JsValue, JsError> {
        let (_, queue) = self.find_queue(queue)?;
        let explanation = self.track(id)?.why_not(&self.simulation, &queue);
        to_js(&data::Explanation::new(&explanation, spoken(language), Some(&self.document)))
    }

    /// Why `queue` is growing, or null if it is not.
    #[wasm_bindgen(js_name = whyGrowing, unchecked_return_type = "Growth | null")]
    pub fn why_growing(&mut self, queue: &str, language: Option<String>) -> Result<JsValue, JsError> {
        let (id, _) = self.find_queue(queue)?;
        to_js(&Growth::of(self.history(), id).map(|growth| data::Growth::new(&growth, spoken(language))))
    }
}

impl Simulation {
    /// A second run that keeps checkpoints. It is played only when asked about, so `advance` pays nothing.
    fn history(&mut self) -> &History {
        let start = || History::new(crate::simulation::Simulation::new(self.simulation.scenario().clone()));
        let history = self.history.get_or_insert_with(start);
        if self.has_advanced {
            history.advance_to(self.simulation.now());
        }
        history
    }

    fn find_queue(&self, text: &str) -> Result<(QueueId, NodeKey), JsError> {
        find_queue(self.simulation.broker(), text, |node| self.simulation.latest_queue(node))
    }

    fn track(&mut self, id: f64) -> Result<JourneyTracker, JsError> {
        let published = self.simulation.broker().next_message_id().0;
        if id.fract() != 0.0 || !(0.0..published as f64).contains(&id) {
            return Err(JsError::new(&format!(
                "There is no message {id}: ids count up from 0, and {published} have been published"
            )));
        }
        Ok(JourneyTracker::new(self.history(), MessageId(id as u64)))
    }
}

fn spoken(tag: Option<String>) -> Language {
    tag.as_deref().map(Language::from_tag).unwrap_or_default()
}

/// By its name, in vhost `/` before any other, or as `vhost/name`.
fn find_queue(
    broker: &broker::Broker,
    text: &str,
    find: impl Fn(&NodeKey) -> Option<QueueId>,
) -> Result<(QueueId, NodeKey), JsError> {
    let vhosts = || broker.vhosts().map(|(_, vhost)| &*vhost.name);
    let qualified = vhosts().filter_map(|vhost| Some((vhost, text.strip_prefix(vhost)?.strip_prefix('/')?)));
    let mut nodes = vhosts()
        .map(|vhost| (vhost, text))
        .chain(qualified)
        .map(|(vhost, name)| NodeKey::new(NodeKind::Queue, vhost, name));
    nodes
        .find_map(|node| Some((find(&node)?, node)))
        .ok_or_else(|| JsError::new(&format!("There is no queue '{text}'")))
}
