//! The stage, or how to connect while there is nothing on it.

use yew::prelude::*;

use super::session::{Link, Status};
use super::{server, words};
use crate::app::filter::FilterBar;
use crate::app::findings::FindingsHandle;
use crate::app::palette::Tools;
use crate::app::workspace::{Command, Handle};
use crate::language::use_say;
use crate::player::{Player, Signal, use_signal};
use crate::stage::Stage;

#[derive(PartialEq, Properties)]
pub struct CanvasProps {
    pub workspace: Handle,
    pub player: Player,
    pub status: Status,
}

#[component]
pub fn Canvas(CanvasProps { workspace, player, status }: &CanvasProps) -> Html {
    use_signal(player, Signal::Edit);
    let on_gesture = use_callback(workspace.dispatcher(), |gesture, dispatcher| {
        dispatcher.dispatch(Command::Gesture(gesture))
    });
    let flags = use_context::<FindingsHandle>().map(|findings| findings.flags()).unwrap_or_default();
    let diagram = player.diagram();
    let is_empty = diagram.nodes.is_empty() && workspace.staged().nodes().next().is_none();
    html! {
        <div class="canvas">
            <div class="toolbars" hidden={is_empty}><Tools workspace={workspace.clone()} /></div>
            <FilterBar key={workspace.run()} workspace={workspace.clone()} player={player.clone()} />
            <Stage
                player={player.clone()}
                selection={workspace.selection().cloned()}
                {on_gesture}
                fit={workspace.fit}
                close_in={workspace.close_in}
                {flags}
            />
            if is_empty && status.link == Link::Connected { <HowToConnect is_connected={status.connections > 0} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct HowToConnectProps {
    is_connected: bool,
}

#[component]
fn HowToConnect(&HowToConnectProps { is_connected }: &HowToConnectProps) -> Html {
    let (say, address) = (use_say(), server::amqp_address());
    let example = format!(
        "import pika\n\n\
         url = \"{address}\"\n\
         channel = pika.BlockingConnection(pika.URLParameters(url)).channel()\n\
         channel.queue_declare(\"hello\", durable=True)\n\
         channel.basic_publish(\"\", \"hello\", \"Hello, Warren\")\n\
         channel.connection.close()"
    );
    html! {
        <div class="empty-state how-to-connect">
            <h2>{ say(if is_connected { words::connected_but_idle() } else { words::waiting_for_your_app() }) }</h2>
            <p>{ say(words::point_it_at()) }</p>
            <code class="address">{ address }</code>
            <p>{ say(words::what_appears()) }</p>
            <pre tabindex="0" role="region" aria-label={say(words::example())}>{ example }</pre>
        </div>
    }
}
