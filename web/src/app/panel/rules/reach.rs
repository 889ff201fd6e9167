//! What a policy matches, and what an upstream federates, as the run stands.

use warren::broker::{Destination, Pattern, Place};
use warren::scenario::{FieldName, Kind, NodeKey, Statement};
use warren::simulation::Simulation;
use warren::text::Phrase;
use yew::prelude::*;

use super::{starters, words};
use crate::app::parts::{kind_icon, node_name, row, rows};
use crate::app::workspace::{Command, Handle, on};
use crate::language::use_language;
use crate::player::{Player, Signal, use_signal};
use crate::stage::Selection;

#[derive(Properties, PartialEq)]
pub struct ReachProps {
    pub workspace: Handle,
    pub player: Player,
    pub statement: Statement,
    pub on_add: Callback<Statement>,
}

#[component]
pub fn Reach(ReachProps { workspace, player, statement, on_add }: &ReachProps) -> Html {
    let language = use_language();
    use_signal(player, Signal::Edit);
    let (title, none, found) = match statement.kind {
        Kind::Policy => {
            (words::matches(), words::matches_nothing(), player.read(|run| matched(run, statement)))
        }
        Kind::Upstream => {
            (words::federates(), words::federates_nothing(), player.read(|run| federated(run, statement)))
        }
        _ => return Html::default(),
    };
    let policy = (statement.kind == Kind::Upstream)
        .then(|| starters::federating(workspace.document(), statement))
        .flatten();
    let listed = found.into_iter().map(|(node, how)| {
        let (icon, name) = (kind_icon(node.kind), node_name(&node, language));
        let select = on(workspace, move || Command::Select(Some(Selection::Node(node.clone()))));
        row(icon, name, how.say(language), select, Html::default())
    });
    html! {
        <section aria-label={title.say(language)}>
            <h3>{ title.say(language) }</h3>
            if listed.len() > 0 {
                { rows(listed, language) }
            } else {
                <p class="tip">{ none.say(language) }</p>
                if let Some(policy) = policy {
                    <button type="button" class="button" onclick={on_add.reform(move |_| policy.clone())}>
                        { words::add_federating_policy().say(language) }
                    </button>
                }
            }
        </section>
    }
}

/// The declared queues and exchanges whose names the pattern is found in, and whether the policy has them.
fn matched(simulation: &Simulation, policy: &Statement) -> Vec<(NodeKey, Phrase)> {
    let Ok(pattern) = Pattern::new(policy.text(FieldName::Pattern).unwrap_or_default()) else {
        return Vec::new();
    };
    let (broker, target) = (simulation.broker(), policy.text(FieldName::ApplyTo).unwrap_or("all"));
    let keys: Vec<&str> = policy
        .kind
        .fields()
        .iter()
        .filter(|field| policy.has(field.name))
        .filter_map(|field| field.argument)
        .collect();
    let mut found = Vec::new();
    for (node, _) in simulation.scenario().nodes().filter(|(node, _)| node.vhost == policy.vhost()) {
        let (name, applied, foreign_key) = match simulation.find(node) {
            Some(Destination::Exchange(id)) if matches!(target, "all" | "exchanges") => {
                (&broker.exchange(id).name, &broker.exchange(id).policy, None)
            }
            Some(Destination::Queue(id))
                if matches!(target, "all" | "queues") || target.starts_with(broker.queue(id).kind.name()) =>
            {
                let queue = broker.queue(id);
                let foreign_key = keys.iter().find(|key| !queue.kind.takes_policy_key(key, broker.version()));
                (
                    &queue.name,
                    &queue.policy,
                    foreign_key.map(|key| words::type_lacks(queue.kind.name(), *key)),
                )
            }
            _ => continue,
        };
        let winner = if policy.is_on(FieldName::Operator) { &applied.operator_name } else { &applied.name };
        match pattern.is_match(name) {
            Ok(true) => (),
            Ok(false) => continue,
            // The run halts on such a pattern, and says why.
            Err(_) => break,
        }
        found.push((
            node.clone(),
            match (winner.as_deref(), foreign_key) {
                (winner, _) if winner == policy.text(FieldName::Name) => words::applies(),
                (_, Some(why)) => why,
                (Some(winner), _) => words::outranked(winner),
                (None, _) => words::not_in_effect(),
            },
        ));
    }
    found
}

fn federated(simulation: &Simulation, upstream: &Statement) -> Vec<(NodeKey, Phrase)> {
    let links = simulation
        .broker()
        .federation_links()
        .iter()
        .filter(|link| Some(&*link.name) == upstream.text(FieldName::Name));
    let ends = links.filter_map(|link| {
        let [from, to] = [link.upstream, link.downstream].map(|end| simulation.node_at(Place::Exchange(end)));
        from.zip(to).filter(|(_, to)| to.vhost == upstream.vhost())
    });
    let queue_links =
        simulation.broker().queue_links().filter(|link| Some(&*link.name) == upstream.text(FieldName::Name));
    let queue_ends = queue_links.filter_map(|link| {
        let [from, to] = link.ends().map(|end| end.map(NodeKey::from));
        from.zip(to).filter(|(_, to)| to.vhost == upstream.vhost())
    });
    ends.chain(queue_ends).map(|(from, to)| (to, words::takes_from(from.name, from.vhost))).collect()
}
