//! `warren route`.

use serde_json::json;

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, text, words};
use crate::broker::{Broker, Place};
use crate::commands::Gaps;
use crate::explain::{KeyTest, data};
use crate::scenario::{DEFAULT_VHOST, FieldName, Kind, Literal, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::value::{Table, Value};

pub fn route(context: &Context) -> CommandResult {
    let (language, input) = (context.language, context.source(context.value("file"))?);
    let simulation = input.start().map_err(|error| error_in(&input, &error))?;
    let (broker, exchange) = (simulation.broker(), context.value("exchange"));
    let vhost = context.option("vhost").unwrap_or_else(|| vhost_with(broker, exchange));
    let gaps = Gaps::of(&input, language);
    let cannot_route = |exchange: &str| {
        let problem = words::in_file(&input.name, words::cannot_route(Literal::text(exchange).to_string()));
        Ok(Output { status: Status::NotSimulated, ..context.failure(&problem) })
    };
    if broker.exchange_id(vhost, exchange).is_none() && gaps.has_exchange(exchange, context.option("vhost")) {
        return cannot_route(exchange);
    }
    let headers = context.values("header").map(header).collect::<Result<Table, _>>()?;
    let test = KeyTest::new(broker, vhost, exchange, context.value("key"), &headers)
        .map_err(|refusal| words::in_file(&input.name, refusal.to_string()))?;

    let [queues, possible] = [false, true].map(|is_by_chance| {
        let ids = test.route.queues.iter().filter(|&id| test.by_chance.contains(id) == is_by_chance);
        let mut queues: Vec<_> = ids.filter_map(|&id| simulation.node_at(Place::Queue(id))).collect();
        queues.sort_unstable();
        queues
    });
    let [reached, by_chance] =
        [&queues, &possible].map(|queues| Vec::from_iter(queues.iter().map(|queue| queue.name_from(vhost))));
    let asked: Vec<_> = context.values("queue").map(|name| queue_named(&simulation, vhost, name)).collect();
    let is_routed = !queues.is_empty() || !possible.is_empty();
    let passed = is_routed && asked.iter().all(|queue| queues.contains(queue));
    if let Some(exchange) = test.route.not_simulated.filter(|_| !passed) {
        return cannot_route(&broker.exchange(exchange).name);
    }
    let shown = match (asked.is_empty(), passed) {
        (false, _) => asked,
        (true, true) => [queues, possible].concat(),
        (true, false) => test.nearest_miss().into_iter().collect(),
    };

    let listed = |names: &[String]| {
        let written: Vec<_> = names.iter().map(|name| Literal::text(name).to_string()).collect();
        (!written.is_empty()).then(|| written.join(", "))
    };
    let summary = [
        listed(&reached).map(words::reaches),
        listed(&by_chance).map(words::may_reach),
        (!is_routed).then(words::reaches_nothing),
    ];
    let mut lines: Vec<_> = summary.into_iter().flatten().map(|phrase| phrase.say(language)).collect();
    let refusal = test.refusal.as_ref().map(ToString::to_string);
    lines.extend(refusal.clone());
    let mut reasons = serde_json::Map::new();
    // The lines of an imported scenario would mean nothing to whoever has only the definitions file.
    let document = (!input.is_definitions()).then(|| input.document());
    for queue in shown {
        let explanation = simulation
            .find_queue(&queue)
            .map_or_else(|| test.explain(&queue), |id| test.explain_as(id, &queue));
        let reason = data::Explanation::new(&explanation, language, document);
        let sign = match reason.reached {
            true if by_chance.contains(&queue.name_from(vhost)) => '?',
            true => '+',
            false => '-',
        };
        lines.push(format!("{sign} {}", reason.text));
        lines.extend(reason.notes.iter().map(|note| format!("    {note}")));
        lines.extend(reason.fixes.iter().map(|fix| format!("    {}", words::fix(&fix.text).say(language))));
        reasons.insert(queue.name_from(vhost), json!(reason));
    }
    // What was not read could turn a miss into a match, so a miss is no sure answer either.
    let status = if gaps.not_checked.is_empty() { Status::of(!passed, true) } else { Status::NotChecked };
    let data = json!({
        "passed": status == Status::Passed, "vhost": vhost, "queues": reached, "refusal": refusal, "reasons": reasons,
        "by_chance": by_chance, "not_simulated": gaps.not_simulated, "not_checked": gaps.not_checked,
    });
    Ok(context.answer(status, &data, || [lines, text::gap_lines(&gaps, language)].concat()))
}

/// The queue of this name in `vhost` or, if there is none, the one that is written `vhost/name`.
fn queue_named(simulation: &Simulation, vhost: &str, name: &str) -> NodeKey {
    let own = NodeKey::new(NodeKind::Queue, vhost, name);
    let qualified =
        name.match_indices('/').map(|(at, _)| NodeKey::new(NodeKind::Queue, &name[..at], &name[at + 1..]));
    std::iter::once(own.clone())
        .chain(qualified)
        .find(|queue| simulation.find(queue).is_some())
        .unwrap_or(own)
}

fn vhost_with<'a>(broker: &'a Broker, exchange: &str) -> &'a str {
    let names = broker.vhosts().map(|(_, vhost)| &*vhost.name);
    match names.filter(|vhost| broker.exchange_id(vhost, exchange).is_some()).collect::<Vec<_>>()[..] {
        [only] => only,
        _ => DEFAULT_VHOST,
    }
}

/// A value is read as in a scenario's table, or else taken as text.
fn header(argument: &str) -> Result<(&str, Value), Phrase> {
    let (name, text) = argument.split_once('=').ok_or_else(|| words::header_needs_value(argument))?;
    let table = Kind::Bind
        .field(FieldName::Headers)
        .and_then(|field| field.read_input(&format!("value={text}")).ok()??.to_value());
    let value = table
        .as_ref()
        .and_then(Value::as_table)
        .filter(|table| table.len() == 1)
        .and_then(|table| table.get("value"));
    Ok((name, value.cloned().unwrap_or_else(|| text.into())))
}
