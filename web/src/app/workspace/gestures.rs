//! The edits that gestures and the palette stand for. New nodes get settings slow enough to watch.

use warren::scenario::{
    Edit, FieldName, LinkKind, Literal, NodeKey, NodeKind, Position, Scenario, Statement, Target,
};

use crate::stage::{Link, Selection};

/// How long each step of a drawn retry waits; any further step waits as long as the last.
const RETRY_WAITS: [&str; 4] = ["2s", "5s", "15s", "1min"];

pub fn declaration(node: &NodeKey) -> Edit {
    Edit::Add(statement(node))
}

fn statement(node: &NodeKey) -> Statement {
    let settings: &[(FieldName, &str)] = match node.kind {
        NodeKind::Producer => &[(FieldName::Rate, "1/s")],
        NodeKind::Exchange => &[(FieldName::Type, "direct")],
        NodeKind::Queue => &[],
        NodeKind::Consumer => &[(FieldName::Prefetch, "1"), (FieldName::Work, "500ms")],
    };
    let named = Statement::new(node.kind.into()).with(FieldName::Name, Literal::text(&node.name));
    with(named, settings).in_vhost(&node.vhost)
}

fn with(statement: Statement, settings: &[(FieldName, &str)]) -> Statement {
    settings.iter().fold(statement, |statement, (field, value)| statement.with(*field, Literal::text(value)))
}

pub fn add(scenario: &Scenario, kind: NodeKind, vhost: &str, position: Option<Position>) -> Vec<Edit> {
    let node = NodeKey::new(kind, vhost, &scenario.unused_name(kind));
    let mut edits = vec![declaration(&node)];
    edits.extend(position.map(|position| Edit::Pin { node, position }));
    edits
}

/// A new node at the far end of `link`, set up for its job there.
pub fn extend(scenario: &Scenario, from: NodeKey, link: LinkKind, kind: NodeKind) -> Vec<Edit> {
    let consumer = scenario.consumers.iter().find(|consumer| consumer.key == from);
    let retrying = consumer.filter(|_| link == LinkKind::Retry);
    let source = retrying.and_then(|consumer| consumer.queues.first());
    let name = match link {
        LinkKind::DeadLetter => format!("{}.dead", from.name),
        LinkKind::Retry => format!("{}.retry", source.unwrap_or(&from.name)),
        LinkKind::Alternate => "unrouted".to_owned(),
        _ => kind.keyword().to_owned(),
    };
    let to = NodeKey::new(kind, &from.vhost, &scenario.unused_like(kind, &name));
    let step = retrying.and_then(|consumer| consumer.retry.as_ref()).map_or(0, |retry| retry.keys.len());
    let settings: &[(FieldName, &str)] = match (link, source) {
        (LinkKind::Alternate, _) => &[(FieldName::Type, "fanout")],
        (_, Some(queue)) => &[
            (FieldName::Ttl, RETRY_WAITS[step.min(RETRY_WAITS.len() - 1)]),
            (FieldName::Dlx, ""),
            (FieldName::DlxKey, queue),
        ],
        _ => &[],
    };
    // A consumer that never fails would never use the step.
    let fail = retrying.filter(|consumer| consumer.fail == 0 && consumer.poison.is_empty()).map(|consumer| {
        Edit::Set {
            target: Target::Node(consumer.key.clone()),
            field: FieldName::Fail.into(),
            value: Some(Literal::text("50%")),
        }
    });
    fail.into_iter()
        .chain([Edit::Add(with(statement(&to), settings)), Edit::Connect { link, from, to }])
        .collect()
}

/// Whether this is the default exchange's own binding to a queue, which no line makes.
pub fn is_implicit(link: &Link) -> bool {
    link.kind == LinkKind::Bind && link.from.name.is_empty()
}

pub fn removal(selection: Selection) -> Edit {
    match selection {
        Selection::Node(node) => Edit::RemoveNode(node),
        Selection::Nodes(nodes) => Edit::Together(nodes.into_iter().map(Edit::RemoveNode).collect()),
        Selection::Link(Link { kind: LinkKind::Federation, statement: Some(upstream), .. }) => {
            Edit::RemoveRule(upstream)
        }
        Selection::Link(Link { statement: Some(statement), .. }) => Edit::Remove(statement),
        Selection::Link(Link { kind, from, to, .. }) => Edit::Disconnect { link: kind, from, to },
    }
}
