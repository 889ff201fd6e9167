//! Which policies apply to a queue or an exchange, and where each setting in effect comes from.

use warren::broker::{AppliedPolicy, Destination, Overflow, Queue, VhostId};
use warren::scenario::{Field, FieldName, Kind, Literal, NodeKey, Shape, units};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use warren::time::MILLISECOND;
use warren::value::Value;
use yew::prelude::*;

use super::{Lines, words};
use crate::app::workspace::Handle;
use crate::language::use_language;
use crate::player::{Player, Signal, use_signal};

#[derive(Properties, PartialEq)]
pub struct EffectiveProps {
    pub workspace: Handle,
    pub player: Player,
    pub node: NodeKey,
}

struct Setting {
    field: &'static Field,
    value: Value,
    source: Phrase,
    /// What other sources ask for, in vain.
    overruled: Vec<(Phrase, Value)>,
}

#[component]
pub fn Effective(EffectiveProps { workspace, player, node }: &EffectiveProps) -> Html {
    let (language, open) = (use_language(), use_state_eq(|| None));
    use_signal(player, Signal::Edit);
    let Some((applied, settings)) = player.read(|simulation| in_effect(simulation, node)) else {
        return Html::default();
    };
    let lines = Lines { workspace, player, open: &open, language }.list(|line, statement| {
        let name = if statement.is_on(FieldName::Operator) { &applied.operator_name } else { &applied.name };
        // One that is being edited stays, even if it no longer applies.
        statement.kind == Kind::Policy
            && (*open == Some(line)
                || (statement.vhost() == node.vhost && statement.text(FieldName::Name) == name.as_deref()))
    });
    html! {
        <section aria-label={words::policies().say(language)}>
            <h3>{ words::policies().say(language) }</h3>
            if applied.name.is_none() && applied.operator_name.is_none() {
                <p class="hint">{ words::no_policy_applies().say(language) }</p>
            } else {
                <dl class="effective">{ for settings.iter().map(|setting| setting.html(language)) }</dl>
            }
            { lines }
        </section>
    }
}

impl Setting {
    fn html(&self, language: Language) -> Html {
        let show = |value: &Value| match (self.field.shape, value) {
            (Shape::Milliseconds, &Value::Integer(count @ 0..)) => {
                units::print_duration((count as u64).saturating_mul(MILLISECOND))
            }
            _ => Literal::from(value).to_string(),
        };
        html! {
            <div>
                <dt>{ self.field.label(Kind::Policy).say(language) }</dt>
                <dd><code>{ show(&self.value) }</code></dd>
                <dd class="hint">
                    { words::comes_from(self.source.clone()).say(language) }
                    for (source, value) in &self.overruled { { words::overrules(show(value), source.clone()).say(language) } }
                </dd>
            </div>
        }
    }
}

/// `None` unless the node's vhost has policies.
fn in_effect(simulation: &Simulation, node: &NodeKey) -> Option<(AppliedPolicy, Vec<Setting>)> {
    let broker = simulation.broker();
    let found = simulation.find(node)?;
    let (vhost, applied, arguments, prefix): (VhostId, _, _, _) = match found {
        Destination::Exchange(id) => {
            (broker.exchange(id).vhost, &broker.exchange(id).policy, &broker.exchange(id).arguments, "")
        }
        Destination::Queue(id) => {
            (broker.queue(id).vhost, &broker.queue(id).policy, &broker.queue(id).arguments, "x-")
        }
    };
    broker.policies(vhost).next()?;
    let winners = [(false, &applied.name), (true, &applied.operator_name)].map(|(operator, name)| {
        broker
            .policies(vhost)
            .find(|policy| policy.operator == operator && Some(&*policy.name) == name.as_deref())
    });
    let setting = |field: &'static Field| {
        let key = field.argument?;
        let value = match (found, key) {
            (Destination::Queue(id), _) => queue_value(broker.queue(id), key)?,
            (Destination::Exchange(id), "alternate-exchange") => {
                broker.exchange(id).alternate.as_deref()?.into()
            }
            (_, "federation-upstream" | "federation-upstream-set") => applied.get(key)?.clone(),
            _ => return None,
        };
        let own =
            arguments.get(&format!("{prefix}{key}")).map(|value| (words::own_argument(), value.clone()));
        let of_policies = winners.iter().flatten().filter_map(|policy| {
            let source = if policy.operator {
                words::operator_policy(&policy.name)
            } else {
                words::policy(&policy.name)
            };
            Some((source, policy.definition.get(key)?.clone()))
        });
        let (agreed, overruled): (Vec<_>, Vec<_>) =
            own.into_iter().chain(of_policies).partition(|(_, asked)| *asked == value);
        let source = agreed.into_iter().next().map(|(source, _)| source);
        let source = source.or_else(|| (!overruled.is_empty()).then(words::brokers_default))?;
        Some(Setting { field, value, source, overruled })
    };
    Some((applied.clone(), Kind::Policy.fields().iter().filter_map(setting).collect()))
}

/// The value in effect for a policy's key, as the policy would write it.
fn queue_value(queue: &Queue, key: &str) -> Option<Value> {
    let settings = &queue.settings;
    let number = |number: Option<u64>| Some(Value::Integer(number? as i64));
    match key {
        "message-ttl" => number(settings.message_ttl.map(|ttl| ttl / MILLISECOND)),
        "expires" => number(settings.expires.map(|expires| expires / MILLISECOND)),
        "max-length" => number(settings.max_length),
        "max-length-bytes" => number(settings.max_bytes),
        "delivery-limit" => number(settings.delivery_limit).or(Some(Value::Integer(-1))),
        "stream-max-segment-size-bytes" => number(settings.segment_bytes),
        "dead-letter-exchange" => settings.dead_letter_exchange.as_deref().map(Value::from),
        "dead-letter-routing-key" => settings.dead_letter_routing_key.as_deref().map(Value::from),
        "dead-letter-strategy" => {
            Some(if settings.at_least_once { "at-least-once" } else { "at-most-once" }.into())
        }
        "max-age" => queue.policy.get(key).or(queue.arguments.get("x-max-age")).cloned(),
        "overflow" => Some(Value::from(match settings.overflow {
            Overflow::DropHead => "drop-head",
            Overflow::RejectPublish => "reject-publish",
            Overflow::RejectPublishDlx => "reject-publish-dlx",
        })),
        _ => None,
    }
}
