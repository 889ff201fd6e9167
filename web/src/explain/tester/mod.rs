//! The key tester: where a message would go, as its key is typed. Nothing is published.

mod results;

use warren::broker::Place;
use warren::explain::Journey;
use warren::scenario::{DEFAULT_VHOST, Edit, Kind, Literal, NodeKey, NodeKind};
use warren::simulation::Simulation;
use warren::text::Phrase;
use warren::value::{Table, Value};
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::parts::{name, topology_stamp};
use super::words;
use crate::language::use_language;
use crate::player::{Player, use_pulse};

/// What the tester's fields hold.
#[derive(Clone, PartialEq)]
pub struct Probe {
    exchange: NodeKey,
    key: String,
    headers: String,
}

impl Probe {
    fn new(vhost: &str, exchange: &str, key: &str, headers: &Table) -> Self {
        let headers = if headers.is_empty() { String::new() } else { Literal::from(headers).to_string() };
        let key = field("key")
            .map(|field| field.show(&Literal::text(key)))
            .filter(|_| !key.is_empty())
            .unwrap_or_default();
        Self { exchange: NodeKey::new(NodeKind::Exchange, vhost, exchange), key, headers }
    }

    /// A message like the first producer's, or else one for the first exchange.
    pub fn suggested(player: &Player) -> Self {
        player.read(|simulation| {
            let scenario = simulation.scenario();
            let produced = scenario.producers.iter().filter_map(|producer| {
                let (key, headers) = (
                    producer.messages.routing_key.choices.first()?,
                    producer.messages.headers.choices.first()?,
                );
                Some(Self::new(&producer.key.vhost, producer.exchanges.first()?, key, headers))
            });
            let declared = scenario
                .exchanges
                .iter()
                .map(|exchange| Self::new(&exchange.key.vhost, &exchange.key.name, "", &Table::new()));
            let found = produced.chain(declared).find(|probe| simulation.find(&probe.exchange).is_some());
            found.unwrap_or_else(|| Self::new(DEFAULT_VHOST, "", "", &Table::new()))
        })
    }

    pub fn like(simulation: &Simulation, journey: &Journey) -> Option<Self> {
        let exchange = simulation
            .node_at(journey.steps.first()?.place)
            .filter(|node| node.kind == NodeKind::Exchange)?;
        Some(Self::new(
            &exchange.vhost,
            &exchange.name,
            &journey.content.routing_key,
            &journey.content.headers,
        ))
    }

    pub fn is_possible(&self, player: &Player) -> bool {
        player.read(|simulation| simulation.find(&self.exchange).is_some())
    }

    /// Exactly as typed, unless it is in quotes.
    fn read_key(&self) -> String {
        let quoted = field("key")
            .filter(|_| self.key.starts_with('"'))
            .and_then(|field| field.read_input(&self.key).ok()?);
        quoted.as_ref().and_then(Literal::as_text).unwrap_or(&self.key).to_owned()
    }

    fn read_headers(&self) -> Result<Table, Phrase> {
        match field("headers")
            .map_or(Ok(None), |field| field.read_input(&self.headers))?
            .map(|literal| literal.to_value())
        {
            None => Ok(Table::new()),
            Some(Some(Value::Table(table))) => Ok(table),
            Some(_) => Err(words::one_table()),
        }
    }
}

fn field(name: &str) -> Option<&'static warren::scenario::Field> {
    Kind::Publish.field(name)
}

#[derive(PartialEq, Properties)]
pub struct TesterProps {
    pub player: Player,
    pub probe: Probe,
    pub on_probe: Callback<Probe>,
    pub on_fix: Option<Callback<Edit>>,
}

#[component]
pub fn Tester(props: &TesterProps) -> Html {
    let (TesterProps { player, probe, on_probe, .. }, language) = (props, use_language());
    use_pulse(player);
    let found = use_memo((probe.clone(), player.asked_about(), language, topology_stamp(player)), |_| {
        results::results(props, language)
    });
    let (lighter, light) = (player.clone(), found.1.clone());
    use_effect(move || lighter.set_light(light));
    let exchanges = use_memo(topology_stamp(player), |_| player.read(exchanges));

    let options = exchanges.iter().map(|exchange| html! { <option selected={*exchange == probe.exchange}>{ name(exchange, language) }</option> });
    let options: Html = options.collect();
    let before = probe.clone();
    let onchange = on_probe.reform(move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        Probe { exchange: exchanges.get(index).unwrap_or(&before.exchange).clone(), ..before.clone() }
    });
    let input = |label: Phrase,
                 value: &str,
                 placeholder: &'static str,
                 place: fn(&mut Probe) -> &mut String| {
        let before = probe.clone();
        let oninput = on_probe.reform(move |event: InputEvent| {
            let mut probe = before.clone();
            *place(&mut probe) = event.target_unchecked_into::<HtmlInputElement>().value();
            probe
        });
        html! {
            <label>
                { label.say(language) }
                <input type="text" value={value.to_owned()} {placeholder} {oninput} spellcheck="false" autocomplete="off" autocapitalize="off" />
            </label>
        }
    };
    html! {
        <>
            <div class="tester">
                <label>{ words::exchange().say(language) }<select {onchange}>{ options }</select></label>
                { input(words::key_to_test(), &probe.key, "", |probe| &mut probe.key) }
                { input(words::headers_to_test(), &probe.headers, "format=pdf, pages=3", |probe| &mut probe.headers) }
            </div>
            { found.0.clone() }
        </>
    }
}

/// Those that the scenario uses, then each vhost's default exchange.
fn exchanges(simulation: &Simulation) -> Vec<NodeKey> {
    let broker = simulation.broker();
    let is_used = |id, name: &str| {
        !name.starts_with("amq.")
            || broker.bindings_from(id).next().is_some()
            || broker.exchange(id).counters.published > 0
    };
    let named =
        broker.exchanges().filter(|(id, exchange)| !exchange.is_default() && is_used(*id, &exchange.name));
    let defaults = broker.exchanges().filter(|(_, exchange)| exchange.is_default());
    named.chain(defaults).filter_map(|(id, _)| simulation.node_at(Place::Exchange(id))).collect()
}
