//! Which fields make sense, given what else a statement says. One that is set is always shown.

use warren::broker::{Command, QueueType};
use warren::scenario::{Field, FieldName, Kind, Literal, Metric, NodeKey, NodeKind, Scenario, Statement};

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
    let has = |name| statement.has(name);
    let is_set = has(field.name);
    let showing = match (statement.kind, field.name) {
        _ if field.needs.is_some_and(|needed| !has(needed)) => Showing::Hidden,
        (Kind::Note, FieldName::At) => Showing::Common,
        (_, FieldName::At) => only_if(is_set, Showing::Common),
        (Kind::Bind, FieldName::Vhost) => {
            only_if(has(FieldName::At) && names::vhosts(scenario).len() > 1, usual)
        }
        (Kind::Shovel, FieldName::Vhost) => Showing::Hidden,
        (_, name) if name.is_vhost() => only_if(names::vhosts(scenario).len() > 1, Showing::Common),
        (kind, FieldName::User) => {
            let is_client = matches!(kind, Kind::Producer | Kind::Consumer);
            only_if(
                !names::users(scenario, statement.vhost()).is_empty(),
                if is_client { Showing::Common } else { usual },
            )
        }
        // The broker refuses a dead-letter key without a dead-letter exchange.
        (_, FieldName::DlxKey | FieldName::DlxStrategy)
            if !has(FieldName::Dlx) && statement.raw_form(FieldName::Dlx).is_none() =>
        {
            Showing::Hidden
        }
        (Kind::Exchange, FieldName::DelayedType) => {
            only_if(statement.text(FieldName::Type) == Some("x-delayed-message"), Showing::Common)
        }
        (Kind::Exchange, FieldName::HashHeader | FieldName::HashProperty) => {
            only_if(statement.text(FieldName::Type) == Some("x-consistent-hash"), Showing::Common)
        }
        (Kind::Exchange, FieldName::HistoryLength) => {
            only_if(statement.text(FieldName::Type) == Some("x-recent-history"), Showing::Common)
        }
        (_, FieldName::DelayedRetry | FieldName::DelayedRetryMin | FieldName::DelayedRetryMax)
            if !scenario.version.has_policy_key("delayed-retry-type") =>
        {
            Showing::Hidden
        }
        (Kind::Queue | Kind::Policy, FieldName::DelayedRetryMin | FieldName::DelayedRetryMax) => {
            only_if(has(FieldName::DelayedRetry), Showing::Common)
        }
        (Kind::Queue, FieldName::ConsumerTimeout) => {
            only_if(scenario.version.has_consumer_timeout(queue_type(statement, scenario)), usual)
        }
        (Kind::Consumer, FieldName::ConsumerTimeout) => {
            only_if(scenario.version.has_queue_argument(QueueType::Quorum, "x-consumer-timeout"), usual)
        }
        (Kind::Consumer, FieldName::FailBy) if !scenario.version.counts_nacks() => Showing::Common,
        (Kind::Queue, _) => match types_taking(field.name) {
            [only] if *only != QueueType::Classic => {
                only_if(*only == queue_type(statement, scenario), Showing::Common)
            }
            types => only_if(types.contains(&queue_type(statement, scenario)), usual),
        },
        (Kind::Policy, FieldName::Upstream | FieldName::UpstreamSet | FieldName::Alternate)
            if !is_for_exchanges(statement) =>
        {
            Showing::Hidden
        }
        (Kind::Policy, FieldName::Upstream) => {
            only_if(!names::upstreams(scenario, statement.vhost()).is_empty(), Showing::Common)
        }
        (Kind::Policy, FieldName::Alternate) if statement.text(FieldName::ApplyTo) == Some("exchanges") => {
            Showing::Common
        }
        (Kind::Policy, FieldName::UpstreamSet | FieldName::Alternate) => usual,
        (Kind::Policy, _) => field.argument.map_or(usual, |key| {
            only_if(policy_types(statement).any(|kind| kind.takes_policy_key(key, scenario.version)), usual)
        }),
        (Kind::Bind | Kind::Unbind, FieldName::Headers | FieldName::Match) => {
            only_if(routes_by(statement, scenario) == "headers", Showing::Common)
        }
        (_, FieldName::BodyEncoding) => only_if(has(FieldName::Body), usual),
        (Kind::Producer, FieldName::Resend) => only_if(!statement.is_on(FieldName::NoConfirms), usual),
        (Kind::Producer, FieldName::NoConfirms) => only_if(!has(FieldName::Resend), usual),
        (Kind::Consumer, FieldName::Mandatory) => {
            only_if([FieldName::Forward, FieldName::Retry, FieldName::Reply].into_iter().any(has), usual)
        }
        (Kind::Consumer, FieldName::Offset) => only_if(reads_a_stream(statement, scenario), Showing::Common),
        (Kind::Shovel, FieldName::Key) => {
            only_if(kind_of(statement, FieldName::Source) == Some(NodeKind::Exchange), Showing::Common)
        }
        (Kind::Shovel, FieldName::ToKey) => {
            only_if(kind_of(statement, FieldName::Destination) == Some(NodeKind::Exchange), Showing::Common)
        }
        (Kind::Expect, FieldName::Node) => usual,
        (Kind::Expect, name) => {
            let is_main = is_set
                || matches!(
                    name,
                    FieldName::Ready | FieldName::Acked | FieldName::Dropped | FieldName::Published
                );
            only_if(can_be_expected(statement, name), if is_main { Showing::Common } else { usual })
        }
        _ => usual,
    };
    if is_set && showing == Showing::Hidden { usual } else { showing }
}

/// Whether an `expect` line's node has such a thing to claim.
pub fn can_be_expected(statement: &Statement, claim: FieldName) -> bool {
    let kind = kind_of(statement, FieldName::Node);
    let is_in_broker = matches!(kind, Some(NodeKind::Queue | NodeKind::Exchange));
    match claim {
        FieldName::Reason => statement.has(FieldName::Dropped),
        FieldName::Keys => kind == Some(NodeKind::Queue),
        FieldName::Exists => is_in_broker,
        FieldName::Refusal => !is_in_broker,
        _ => Metric::of(claim).is_none_or(|metric| metric.is_kept_for(kind)),
    }
}

fn kind_of(statement: &Statement, field: FieldName) -> Option<NodeKind> {
    if let Literal::Node(kind, _) = statement.get(field)? { Some(*kind) } else { None }
}

fn types_taking(field: FieldName) -> &'static [QueueType] {
    use QueueType::{Classic, Quorum, Stream};
    match field {
        FieldName::MaxPriority
        | FieldName::Exclusive
        | FieldName::ServerNamed
        | FieldName::AutoDelete
        | FieldName::Transient => &[Classic],
        FieldName::DeliveryLimit | FieldName::DlxStrategy | FieldName::DelayedRetry => &[Quorum],
        FieldName::MaxAge | FieldName::SegmentBytes => &[Stream],
        FieldName::Ttl
        | FieldName::Dlx
        | FieldName::DlxKey
        | FieldName::MaxLength
        | FieldName::Overflow
        | FieldName::SingleActive
        | FieldName::Expires => &[Classic, Quorum],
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
    type_in(
        queue.vhost(),
        queue.get(FieldName::Type).or(queue.raw_form(FieldName::Type)).and_then(Literal::as_text),
        scenario,
    )
}

fn reads_a_stream(consumer: &Statement, scenario: &Scenario) -> bool {
    let names = consumer.get(FieldName::Queues).map_or(&[][..], Literal::items);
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
    matches!(policy.text(FieldName::ApplyTo), None | Some("all" | "exchanges"))
}

fn policy_types(policy: &Statement) -> impl Iterator<Item = QueueType> {
    let target = policy.text(FieldName::ApplyTo).unwrap_or("all");
    QueueType::ALL
        .into_iter()
        .filter(move |kind| matches!(target, "all" | "queues") || target.starts_with(kind.name()))
}

/// The type that a binding's source routes as.
pub fn routes_by<'a>(binding: &'a Statement, scenario: &'a Scenario) -> &'a str {
    let name = binding.text(FieldName::Source).unwrap_or_default();
    let source = NodeKey::new(NodeKind::Exchange, binding.vhost(), name);
    match scenario.exchanges.iter().find(|exchange| exchange.key == source) {
        Some(exchange) => {
            exchange.arguments.get("x-delayed-type").and_then(|kind| kind.as_text()).unwrap_or(&exchange.kind)
        }
        None if name == "amq.match" => "headers",
        None => name.trim_start_matches("amq."),
    }
}
