//! Which fields make sense, given what else a statement says. One that is set is always shown.

use warren::broker::{Command, QueueType};
use warren::scenario::{Field, Kind, Literal, Metric, NodeKey, NodeKind, Scenario, Statement};

use super::names;

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Hidden,
    Folded,
    Common,
}

pub fn showing(statement: &Statement, field: &Field, scenario: &Scenario) -> Showing {
    let usual = if field.common { Showing::Common } else { Showing::Folded };
    let only_if = |applies: bool, showing| if applies { showing } else { Showing::Hidden };
    let has = |name| statement.get(name).is_some();
    let is_set = has(field.name);
    let showing = match (statement.kind, field.name) {
        (_, "at") => only_if(is_set, Showing::Common),
        (Kind::Bind, "vhost") => only_if(has("at") && names::vhosts(scenario).len() > 1, usual),
        (Kind::Shovel, "vhost") => Showing::Hidden,
        (_, "vhost" | "from-vhost" | "to-vhost") => {
            only_if(names::vhosts(scenario).len() > 1, Showing::Common)
        }
        (kind, "user") => {
            let is_client = matches!(kind, Kind::Producer | Kind::Consumer);
            only_if(
                !names::users(scenario, statement.vhost()).is_empty(),
                if is_client { Showing::Common } else { usual },
            )
        }
        // The broker refuses a dead-letter key without a dead-letter exchange.
        (_, "dlx-key" | "dlx-strategy") if !has("dlx") && !has("x-dead-letter-exchange") => Showing::Hidden,
        (Kind::Exchange, "delayed-type") => {
            only_if(statement.text("type") == Some("x-delayed-message"), Showing::Common)
        }
        (Kind::Exchange, "hash-header") => {
            only_if(statement.text("type") == Some("x-consistent-hash"), Showing::Common)
        }
        (Kind::Queue, _) => match types_taking(field.name) {
            [only] if *only != QueueType::Classic => {
                only_if(*only == queue_type(statement, scenario), Showing::Common)
            }
            types => only_if(types.contains(&queue_type(statement, scenario)), usual),
        },
        (Kind::Policy, "upstream" | "upstream-set" | "alternate") if !is_for_exchanges(statement) => {
            Showing::Hidden
        }
        (Kind::Policy, "upstream") => {
            only_if(!names::upstreams(scenario, statement.vhost()).is_empty(), Showing::Common)
        }
        (Kind::Policy, "alternate") if statement.text("apply-to") == Some("exchanges") => Showing::Common,
        (Kind::Policy, "upstream-set" | "alternate") => usual,
        (Kind::Policy, _) => field.argument.map_or(usual, |key| {
            only_if(policy_types(statement).any(|kind| kind.takes_policy_key(key)), usual)
        }),
        (Kind::Bind | Kind::Unbind, "headers" | "match") => {
            only_if(routes_by(statement, scenario) == "headers", Showing::Common)
        }
        (Kind::Consumer, "offset") => only_if(reads_a_stream(statement, scenario), Showing::Common),
        (Kind::Consumer, "forward-key") => only_if(has("forward"), usual),
        (Kind::Consumer, "retry-keys" | "retry-delays" | "retry-header") => only_if(has("retry"), usual),
        (Kind::Shovel, "key") => {
            only_if(kind_of(statement, "source") == Some(NodeKind::Exchange), Showing::Common)
        }
        (Kind::Shovel, "to-key") => {
            only_if(kind_of(statement, "destination") == Some(NodeKind::Exchange), Showing::Common)
        }
        (Kind::Expect, "node") => usual,
        (Kind::Expect, name) => {
            let is_main = is_set || matches!(name, "ready" | "acked" | "dropped" | "published");
            only_if(can_be_expected(statement, name), if is_main { Showing::Common } else { usual })
        }
        _ => usual,
    };
    if is_set && showing == Showing::Hidden { usual } else { showing }
}

/// Whether an `expect` line's node has such a thing to claim.
pub fn can_be_expected(statement: &Statement, claim: &str) -> bool {
    let kind = kind_of(statement, "node");
    let is_in_broker = matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange));
    match claim {
        "reason" => statement.get("dropped").is_some(),
        "keys" => kind == Some(NodeKind::Queue),
        "exists" => is_in_broker,
        "refusal" => !is_in_broker,
        _ => Metric::ALL
            .iter()
            .find(|metric| metric.name() == claim)
            .is_none_or(|metric| metric.is_kept_for(kind)),
    }
}

fn kind_of(statement: &Statement, field: &str) -> Option<NodeKind> {
    if let Literal::Node(kind, _) = statement.get(field)? { Some(*kind) } else { None }
}

fn types_taking(field: &str) -> &'static [QueueType] {
    use QueueType::{Classic, Quorum, Stream};
    match field {
        "max-priority" | "exclusive" | "server-named" | "auto-delete" | "transient" => &[Classic],
        "delivery-limit" | "dlx-strategy" => &[Quorum],
        "max-age" | "segment-bytes" => &[Stream],
        "ttl" | "dlx" | "dlx-key" | "max-length" | "overflow" | "single-active" | "expires" => {
            &[Classic, Quorum]
        }
        _ => &QueueType::ALL,
    }
}

fn type_in(vhost: &str, asked: Option<&str>, scenario: &Scenario) -> QueueType {
    let default = scenario.rules.iter().find_map(|rule| match &rule.command {
        Command::VhostAdd { name, default_queue_type } if name == vhost => default_queue_type.as_deref(),
        _ => None,
    });
    asked.or(default).and_then(QueueType::from_name).unwrap_or(QueueType::Classic)
}

fn queue_type(queue: &Statement, scenario: &Scenario) -> QueueType {
    type_in(queue.vhost(), queue.text("type").or(queue.text("x-queue-type")), scenario)
}

fn reads_a_stream(consumer: &Statement, scenario: &Scenario) -> bool {
    let names = consumer.get("queues").map_or(&[][..], Literal::items);
    let mut read = scenario.queues.iter().filter(|queue| {
        queue.key.vhost == consumer.vhost()
            && names.iter().any(|name| name.as_text() == Some(&queue.key.name))
    });
    read.any(|queue| {
        let asked = queue.arguments.get("x-queue-type").and_then(|kind| kind.as_text());
        type_in(&queue.key.vhost, asked, scenario) == QueueType::Stream
    })
}

fn is_for_exchanges(policy: &Statement) -> bool {
    matches!(policy.text("apply-to"), None | Some("all" | "exchanges"))
}

fn policy_types(policy: &Statement) -> impl Iterator<Item = QueueType> {
    let target = policy.text("apply-to").unwrap_or("all");
    QueueType::ALL
        .into_iter()
        .filter(move |kind| matches!(target, "all" | "queues") || target.starts_with(kind.name()))
}

/// The type that a binding's source routes as.
pub fn routes_by<'a>(binding: &'a Statement, scenario: &'a Scenario) -> &'a str {
    let name = binding.text("source").unwrap_or_default();
    let source = NodeKey::new(NodeKind::Exchange, binding.vhost(), name);
    match scenario.exchanges.iter().find(|exchange| exchange.key == source) {
        Some(exchange) => {
            exchange.arguments.get("x-delayed-type").and_then(|kind| kind.as_text()).unwrap_or(&exchange.kind)
        }
        None if name == "amq.match" => "headers",
        None => name.trim_start_matches("amq."),
    }
}
