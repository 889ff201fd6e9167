//! The key tester: where a message would go, as its key is typed. Nothing is published.

mod probe;
mod results;

use std::rc::Rc;

pub use probe::Probe;
use warren::broker::Place;
use warren::scenario::NodeKey;
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::parts::{TopologyStamp, name};
use super::{Panel, words};
use crate::markup::{Tag, chosen, div, option, tag, typed};
use crate::player::Light;

#[derive(Default)]
pub struct Tester {
    /// All that the rest depends on.
    grounds: Option<(Probe, Option<NodeKey>, Language, TopologyStamp)>,
    form: Html,
    results: Html,
    light: Option<Light>,
}

impl Tester {
    pub fn view(&mut self, panel: &Rc<Panel>, page: Tag, probe: Probe) -> (Tag, Option<Light>) {
        let grounds = (probe, panel.player.asked_about(), panel.language, TopologyStamp::of(&panel.player));
        if self.grounds.as_ref() != Some(&grounds) {
            let (results, light) = results::results(panel, &grounds.0);
            *self = Self {
                form: form(panel, &grounds.0).into(),
                results: results.into(),
                light: Some(light),
                grounds: Some(grounds),
            };
        }
        (page.child(self.form.clone()).child(self.results.clone()), self.light.clone())
    }
}

fn form(panel: &Rc<Panel>, probe: &Probe) -> Tag {
    let (exchanges, language) = (panel.player.read(exchanges), panel.language);
    let mut list = tag("select");
    for exchange in &exchanges {
        list.add(option(name(exchange, language), *exchange == probe.exchange));
    }
    let (changed, before) = (panel.clone(), probe.clone());
    let list = list.on(ListenerKind::onchange, move |event| {
        let mut probe = before.clone();
        probe.exchange = exchanges.get(chosen(&event)).unwrap_or(&before.exchange).clone();
        changed.set_probe(probe);
    });
    let input =
        |label: Phrase, value: &str, placeholder: &'static str, place: fn(&mut Probe) -> &mut String| {
            let (changed, before) = (panel.clone(), probe.clone());
            let input = tag("input")
                .set("type", "text")
                .value(value)
                .set("placeholder", placeholder)
                .set("spellcheck", "false")
                .set("autocomplete", "off")
                .set("autocapitalize", "off")
                .on(ListenerKind::oninput, move |event| {
                    let mut probe = before.clone();
                    *place(&mut probe) = typed(&event);
                    changed.set_probe(probe);
                });
            tag("label").say(label, language).child(input)
        };
    div("tester")
        .child(tag("label").say(words::exchange(), language).child(list))
        .child(input(words::key_to_test(), &probe.key, "", |probe| &mut probe.key))
        .child(input(words::headers_to_test(), &probe.headers, "format=pdf, pages=3", |probe| {
            &mut probe.headers
        }))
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
