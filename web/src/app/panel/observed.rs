//! The Details tab of the live page, where a selection is described and not edited.

use warren::scenario::{NodeKey, NodeKind};
use warren::simulation::{External, ExternalClient};
use warren::text::{Language, Phrase};
use warren::time::clock;
use yew::prelude::*;

use super::connections::{Connections, node_row};
use super::heading::heading;
use super::words::kind_and_purpose;
use crate::app::PlayerProps;
use crate::app::findings::SelectedFindings;
use crate::app::parts::{kind_icon, look, node_name, row, rows};
use crate::app::workspace::{Command, Handle, on};
use crate::explain::Growing;
use crate::icons;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};
use crate::stage::Selection;

warren::phrases! {
    how_to_look() = "Select a node to see what your app has done there, or a message to see its journey.", "选择一个节点，查看应用在那里做了什么；或选择一条消息，查看它的经过。";
    clients() = "Your app's connections", "应用的连接";
    refusals() = "Refused by the broker", "被 broker 拒绝";
    refused_at(time, name) = "{time}, {name}", "{time}，{name}";
    is_connected() = "connected", "已连接";
    left_at(time) = "left at {time}", "于 {time} 断开";
    published(count, state) = "{count} published, {state}", "已发布 {count} 条，{state}";
    received(count, state) = "{count} received, {state}", "已收到 {count} 条，{state}";
    answers(acked, rejected, requeued) = "{acked} acked, {rejected} rejected, {requeued} requeued", "确认 {acked} 条，拒绝 {rejected} 条，重新入队 {requeued} 条";
    keys() = "Routing keys", "路由键";
    about_keys() = "Past the first 32, a key is counted with another that went to the same queues.", "前 32 个之后的键，会与去往相同队列的另一个键合并计数。";
    about_an_edge() = "A way that messages go. It is faint while nothing can.", "消息经过的一条路径；无法通行时显示为浅色。";
    does_not_exist() = "Your app uses this name, but has not declared it.", "你的应用用到了这个名称，但没有声明它。";
}

#[component]
pub fn Observed(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let document = workspace.document();
    let written = |line: Option<usize>| {
        let text = line.and_then(|line| document.statement(line)).map(ToString::to_string);
        html! { if let Some(text) = text { <pre class="declaration">{ text }</pre> } }
    };
    let content = match workspace.selection() {
        Some(Selection::Node(node)) => {
            let look = look(node.kind);
            let client = player
                .read(|simulation| simulation.external_client(node).map(|client| activity(client, language)));
            let diagram = player.diagram();
            html! {
                <>
                    { heading(workspace, kind_icon(node.kind), node_name(node, language), kind_and_purpose(look.title, look.purpose), false, language) }
                    { client.unwrap_or_else(|| written(document.scenario().line_of(node))) }
                    if diagram.find(node).is_some_and(|index| diagram.nodes[index].is_missing) {
                        <p class="error">{ does_not_exist().say(language) }</p>
                    }
                    <Growing player={player.clone()} node={node.clone()} />
                    <SelectedFindings workspace={workspace.clone()} />
                    <Connections workspace={workspace.clone()} player={player.clone()} node={node.clone()} />
                </>
            }
        }
        Some(Selection::Link(link)) => {
            let title = format!("{} → {}", node_name(&link.from, language), node_name(&link.to, language));
            let icon = html! { <span class="kind-icon">{ icons::BINDING.html() }</span> };
            html! {
                <>
                    { heading(workspace, icon, title, about_an_edge(), false, language) }
                    { written(link.statement.as_ref().and_then(|statement| document.line_of(statement))) }
                    <SelectedFindings workspace={workspace.clone()} />
                    <ul class="rows">for end in [&link.from, &link.to] { { node_row(workspace, end, language) } }</ul>
                </>
            }
        }
        None | Some(Selection::Nodes(_)) => overview(workspace, player, language),
    };
    html! { <div class="sheet" tabindex="-1">{ content }</div> }
}

fn summary(client: &ExternalClient) -> Phrase {
    let state = client.left_at.map(clock).map_or_else(is_connected, left_at);
    match client.key.kind {
        NodeKind::Producer => published(client.publishing.published, state),
        _ => received(client.subscribing.received, state),
    }
}

fn overview(workspace: &Handle, player: &Player, language: Language) -> Html {
    let client_row = |client: &ExternalClient| {
        let node: NodeKey = client.key.clone();
        let (icon, name) = (kind_icon(node.kind), node_name(&node, language));
        let select = on(workspace, move || Command::Select(Some(Selection::Node(node.clone()))));
        row(icon, name, summary(client).say(language), select, Html::default())
    };
    let lists = |external: &External| {
        html! {
            <>
                if !external.clients().is_empty() {
                    <section>
                        <h3>{ clients().say(language) }</h3>
                        { rows(external.clients().iter().map(client_row), language) }
                    </section>
                }
                if !external.refusals.is_empty() {
                    <section class="refusals">
                        <h3>{ refusals().say(language) }</h3>
                        for refused in external.refusals.iter().rev() {
                            <p>
                                <span class="hint">{ refused_at(clock(refused.at), &*refused.connection_name).say(language) }</span>
                                { refused.refusal.explanation().say(language) }
                                <code>{ refused.refusal.to_string() }</code>
                            </p>
                        }
                    </section>
                }
            </>
        }
    };
    html! {
        <>
            <p class="tip">{ how_to_look().say(language) }</p>
            { player.read(|simulation| simulation.external().map(lists)) }
        </>
    }
}

fn activity(client: &ExternalClient, language: Language) -> Html {
    let (seen, routes) = (&client.subscribing, &client.publishing.routes);
    html! {
        <>
            <p>{ summary(client).say(language) }</p>
            if client.key.kind == NodeKind::Consumer {
                <p>{ answers(seen.acked, seen.rejected, seen.requeued).say(language) }</p>
            } else {
                <section class="seen-keys">
                    <h3>{ keys().say(language) }</h3>
                    <ul>
                        for route in routes {
                            <li>
                                <code>{ warren::diagram::text::key(&route.sample.routing_key) }</code>
                                <span class="hint">{ node_name(&NodeKey::new(NodeKind::Exchange, &client.key.vhost, &route.sample.exchange), language) }</span>
                                <b>{ route.count }</b>
                            </li>
                        }
                    </ul>
                    if client.publishing.merges_routes() { <p class="hint">{ about_keys().say(language) }</p> }
                </section>
            }
        </>
    }
}
