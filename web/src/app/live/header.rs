//! Whether the picture is live, and the buttons that act on the server.

use warren::broker::Version;
use warren::text::Phrase;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::session::{Link, Session, Status};
use super::{server, words};
use crate::app::header::{Brand, Menus, button, menu_item};
use crate::app::workspace::{Command, Handle, Notice, Popup, on};
use crate::app::{transfer, versions, words as app_words};
use crate::events;
use crate::icons;
use crate::language::use_say;

const SKIPS: [&str; 7] = ["1s", "10s", "1min", "5min", "30min", "1h", "1d"];

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub workspace: Handle,
    pub session: Session,
    pub status: Status,
    pub choose_language: Callback<String>,
}

#[component]
pub fn Header(HeaderProps { workspace, session, status, choose_language }: &HeaderProps) -> Html {
    let say = use_say();
    use_effect_with(say(words::live()), |live| {
        gloo::utils::document().set_title(&format!("{live} · Warren"))
    });
    let show = |popup| on(workspace, move || Command::Show(Some(popup)));
    let call = {
        let (dispatcher, session) = (workspace.dispatcher(), session.clone());
        Callback::from(move |(path, done): (String, Option<Phrase>)| {
            let (dispatcher, session) = (dispatcher.clone(), session.clone());
            spawn_local(async move {
                match server::call("POST", &path).await {
                    Ok(_) => session.go_live(),
                    Err(_) => return dispatcher.dispatch(Notice::Problem(words::call_failed()).into()),
                }
                done.into_iter().for_each(|done| dispatcher.dispatch(Notice::Done(done).into()));
            });
        })
    };
    let skip = call.reform(|event: Event| {
        let by = events::input_value(&event);
        event.target_unchecked_into::<web_sys::HtmlSelectElement>().set_value("");
        (format!("api/skip?by={by}"), Some(words::skipped(by)))
    });
    let question = say(words::confirm_reset());
    let reset = Callback::from(move |_| {
        if gloo::utils::window().confirm_with_message(&question) == Ok(true) {
            call.emit(("api/reset".to_owned(), None));
        }
    });
    let go_live = {
        let session = session.clone();
        move |_| session.go_live()
    };
    let panel_label = if workspace.panel_hidden { app_words::show_panel() } else { app_words::hide_panel() };
    let items = html! {
        <>
            { menu_item("", icons::EXPORT, say(words::export_definitions()), show(Popup::Export)) }
            if workspace.staged().version < Version::LATEST {
                { menu_item("", icons::UPGRADE, say(versions::upgrade_report()), show(Popup::Upgrade)) }
            }
            { menu_item("", icons::TEXT, say(app_words::topology_as_text()), show(Popup::Outline)) }
            { menu_item("", icons::PANEL, say(panel_label), on(workspace, || Command::TogglePanel)) }
            <a class="row" href={server::address_of("playground")} target="_blank">
                { icons::EXTERNAL.html() }{ say(words::open_the_playground()) }
            </a>
        </>
    };
    let is_up = !matches!(status.link, Link::Gone | Link::Connecting);
    html! {
        <header class="header live-header">
            <Brand />
            <p class="live-status">
                if status.link == Link::Connected && !status.is_following {
                    <button type="button" class="button primary go-live" onclick={go_live}>{ say(words::back_to_live()) }</button>
                } else if status.link == Link::Connected {
                    <span class="live-state on">{ say(words::live()) }</span>
                    <span class="hint wide-only">{ say(words::connections(status.connections)) }</span>
                } else {
                    <span class="live-state">{ say(words::not_live()) }</span>
                }
            </p>
            <versions::Versions workspace={workspace.clone()} />
            if is_up {
                <span class="button quiet icon-select">
                    { icons::TO_END.html() }<span class="wide-only" aria-hidden="true">{ say(words::skip_time()) }</span>
                    <select aria-label={say(words::skip_time())} title={say(words::about_skipping())} onchange={skip}>
                        <option value="" selected=true disabled=true>{ say(words::skip_time()) }</option>
                        for by in SKIPS { <option value={by}>{ by }</option> }
                    </select>
                </span>
                { button("button quiet", icons::RESET, say(words::reset_broker()), reset) }
            }
            <span class="divider" />
            { button("button quiet export-button", icons::EXPORT, say(transfer::words::export()), show(Popup::Export)) }
            <Menus {items} {choose_language} />
            { button("button share-button", icons::SHARE, say(words::as_a_scenario()), show(Popup::Share)) }
        </header>
    }
}
