//! A new line of each kind, filled in from what the scenario has, so that it does something at once.

use warren::scenario::{
    DEFAULT_VHOST, Document, FieldName, Kind, Literal, NodeKey, NodeKind, Shape, Statement, units,
};
use warren::text::Phrase;
use warren::time::{Micros, SECOND};

use super::words;
use crate::app::form::names;
use crate::app::panel::changes::naming;

/// Long enough to fill in the form before it happens.
const AHEAD: Micros = 30 * SECOND;

/// With `now`, it is an `at` line a little later.
pub fn starter(document: &Document, kind: Kind, now: Option<Micros>) -> Result<Statement, Phrase> {
    let scenario = document.scenario();
    let named = |stem| Statement::new(kind).with(FieldName::Name, unused(document, kind, stem));
    let mut statement = match kind {
        Kind::Vhost => named("staging"),
        Kind::User => named("app"),
        Kind::Policy => named("limits")
            .with(FieldName::Pattern, Literal::text(".*"))
            .with(FieldName::MaxLength, Literal::text("1000")),
        Kind::Upstream => {
            let other = names::vhosts(scenario).into_iter().find(|vhost| *vhost != DEFAULT_VHOST);
            named("remote")
                .with(FieldName::FromVhost, Literal::text(other.ok_or_else(words::needs_two_vhosts)?))
        }
        Kind::Shovel => {
            let source = &scenario.queues.first().ok_or_else(|| words::needs_a(NodeKind::Queue.noun()))?.key;
            // A shovel declares the queue that it gives to.
            let ends = [
                (FieldName::Source, source.name.clone()),
                (FieldName::Destination, format!("{}.moved", source.name)),
            ];
            let ends = ends.into_iter().fold(named("mover"), |shovel, (end, name)| {
                shovel.with(end, Literal::Node(NodeKind::Queue, name))
            });
            ends.in_vhost(&source.vhost)
        }
        Kind::ClearPolicy => {
            let mut policies = document.statements().filter(|(_, statement)| statement.kind == Kind::Policy);
            let (_, policy) =
                policies.next().ok_or_else(|| words::needs_a(words::name_of(Kind::Policy, false)))?;
            let mut clear = Statement::new(kind).in_vhost(policy.vhost());
            clear.set(FieldName::Policy, policy.get(FieldName::Name).cloned());
            clear.set(FieldName::Operator, policy.get(FieldName::Operator).cloned());
            clear
        }
        Kind::Unbind => {
            let binding = scenario.bindings.first().and_then(|binding| document.statement(binding.line));
            let mut unbind =
                binding.ok_or_else(|| words::needs_a(crate::app::words::binding_noun()))?.clone();
            unbind.kind = kind;
            unbind
        }
        Kind::Exchange | Kind::Queue => {
            let noun = if kind == Kind::Queue { NodeKind::Queue } else { NodeKind::Exchange }.noun();
            let declared = document.statements().find(|(_, statement)| statement.kind == kind);
            declared.ok_or_else(|| words::needs_a(noun))?.1.clone()
        }
        Kind::Expect => Statement::new(kind).with(FieldName::Dropped, Literal::text("0")),
        Kind::Scale => on_first_nodes(document, kind)?.with(FieldName::Instances, Literal::text("2")),
        Kind::Note => Statement::new(kind).with(FieldName::Text, Literal::text("…")),
        _ => on_first_nodes(document, kind)?,
    };
    statement
        .set(FieldName::At, now.map(|now| Literal::text(&units::print_duration(now - now % SECOND + AHEAD))));
    Ok(statement)
}

/// Names the first node that will do in each field that needs one.
fn on_first_nodes(document: &Document, kind: Kind) -> Result<Statement, Phrase> {
    let (mut statement, mut vhost) = (Statement::new(kind), None);
    for field in kind.fields().iter().filter(|field| field.required) {
        let wanted = match field.shape {
            Shape::Reference(kind) => kind,
            Shape::Node(kinds) => kinds[0],
            _ => continue,
        };
        let mut nodes = document.scenario().nodes().map(|(node, _)| node);
        let default = (kind == Kind::Publish).then(|| NodeKey::new(wanted, DEFAULT_VHOST, ""));
        let node =
            nodes.find(|node| node.kind == wanted && vhost.as_ref().is_none_or(|vhost| *vhost == node.vhost));
        let node = node.cloned().or(default).ok_or_else(|| words::needs_a(wanted.noun()))?;
        statement.set(field.name, Some(naming(field, &node)));
        vhost = Some(node.vhost);
    }
    Ok(statement.in_vhost(vhost.as_deref().unwrap_or(DEFAULT_VHOST)))
}

/// A policy that federates, through `upstream`, the first exchange in its vhost.
pub fn federating(document: &Document, upstream: &Statement) -> Option<Statement> {
    let exchange =
        document.scenario().exchanges.iter().find(|exchange| exchange.key.vhost == upstream.vhost())?;
    let escaped =
        |letter: char| (r"\.+*?()[]{}|^$".contains(letter)).then_some('\\').into_iter().chain([letter]);
    let name: String = exchange.key.name.chars().flat_map(escaped).collect();
    let policy = Statement::new(Kind::Policy)
        .with(FieldName::Name, unused(document, Kind::Policy, "federate"))
        .with(FieldName::Pattern, Literal::text(&format!("^{name}$")))
        .with(FieldName::ApplyTo, Literal::text("exchanges"))
        .with(FieldName::Priority, Literal::text("1"))
        .with(FieldName::Upstream, upstream.get(FieldName::Name)?.clone());
    Some(policy.in_vhost(upstream.vhost()))
}

fn unused(document: &Document, kind: Kind, stem: &str) -> Literal {
    let alike = document.statements().filter(|(_, statement)| statement.kind == kind);
    let mut taken = if kind == Kind::Vhost { names::vhosts(document.scenario()) } else { Default::default() };
    taken.extend(alike.filter_map(|(_, statement)| statement.text(FieldName::Name)));
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
    Literal::text(&names.find(|name| !taken.contains(name.as_str())).unwrap_or_default())
}
