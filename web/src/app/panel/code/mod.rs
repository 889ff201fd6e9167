//! The Code tab: the program of the selected producer or consumer.

mod baseline;
mod listing;
mod words;

use std::rc::Rc;

use warren::export::program::{CodeLanguage, Program, clients};
use warren::scenario::{NodeKey, Target};
use warren::text::Language;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::prelude::*;

use super::line_form::form;
use crate::app::parts::{kind_icon, look, node_name, row, rows};
use crate::app::workspace::{Command, Handle, Notice, Tab, WorkspaceProps, on};
use crate::app::{files, preferences};
use crate::icons;
use crate::language::use_language;
use crate::stage::Selection;
use baseline::Baseline;
use listing::Listing;
pub use words::code;

const CODE_LANGUAGE: &str = "warren.code-language";

#[component]
pub fn CodeTab(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let is_shown = workspace.tab == Tab::Code && !workspace.panel_hidden;
    let client = workspace
        .selected_node()
        .filter(|node| is_shown && clients(workspace.staged()).any(|client| client == *node));
    let baseline = use_mut_ref(Baseline::default);
    baseline.borrow_mut().follow(workspace, client.is_some());
    let before = baseline.borrow().before();
    match client {
        Some(client) => {
            html! { <ClientCode workspace={workspace.clone()} client={client.clone()} {before} /> }
        }
        None if is_shown => chooser(workspace, language),
        None => Html::default(),
    }
}

fn chooser(workspace: &Handle, language: Language) -> Html {
    let clients: Vec<_> = clients(workspace.staged()).collect();
    let about = if clients.is_empty() { words::no_clients() } else { words::choose_a_client() };
    let choice = |client: &NodeKey| {
        let chosen = client.clone();
        let select = on(workspace, move || Command::Select(Some(Selection::Node(chosen.clone()))));
        row(
            kind_icon(client.kind),
            node_name(client, language),
            look(client.kind).title.say(language),
            select,
            Html::default(),
        )
    };
    html! {
        <div class="sheet">
            <p class="tip">{ about.say(language) }</p>
            { rows(clients.into_iter().map(choice), language) }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ClientCodeProps {
    workspace: Handle,
    client: NodeKey,
    before: Option<baseline::Version>,
}

#[component]
fn ClientCode(ClientCodeProps { workspace, client, before }: &ClientCodeProps) -> Html {
    let language = use_language();
    let chosen = use_state_eq(|| {
        preferences::recall(CODE_LANGUAGE).and_then(|name| CodeLanguage::from_name(&name)).unwrap_or_default()
    });
    let shows_settings = use_state_eq(|| false);
    let now = baseline::Version(workspace.staged().clone());
    let programs = use_memo(
        (now, before.clone(), client.clone(), *chosen, language),
        |(now, before, client, chosen, language)| {
            let earlier = before
                .as_ref()
                .and_then(|before| chosen.program(&before.0, before.counterpart(now, client)?, *language));
            chosen.program(&now.0, client, *language).map(|program| (Rc::new(program), earlier.map(Rc::new)))
        },
    );
    let Some((program, earlier)) = &*programs else { return Html::default() };

    let choice = |other: CodeLanguage| {
        let (checked, chosen) = (*chosen == other, chosen.setter());
        let onchange = move |_| {
            preferences::keep(CODE_LANGUAGE, other.name());
            chosen.set(other);
        };
        html! {
            <label class="button">
                <input type="radio" name="code-language" class="visually-hidden" {checked} {onchange} />
                { other.title() }
            </label>
        }
    };
    let ontoggle = shows_settings.setter();
    let ontoggle =
        move |event: Event| ontoggle.set(event.target_unchecked_into::<Element>().has_attribute("open"));
    html! {
        <div class="code-tab">
            <header>
                { icons::BACK.button("quiet", words::all_clients().say(language), on(workspace, || Command::Select(None))) }
                { kind_icon(client.kind) }
                <h2>{ node_name(client, language) }</h2>
                <div class="formats" role="radiogroup" aria-label={words::programming_language().say(language)}>
                    { for CodeLanguage::ALL.map(choice) }
                </div>
                { actions(workspace, program, language) }
            </header>
            <Listing language={*chosen} program={program.clone()} earlier={earlier.clone()} />
            <details class="code-settings" {ontoggle}>
                <summary>{ words::settings().say(language) }</summary>
                if *shows_settings {
                    <div class="sheet" key={workspace.form_key}>{ form(workspace, Target::Node(client.clone()), language) }</div>
                }
            </details>
        </div>
    }
}

fn actions(workspace: &Handle, program: &Rc<Program>, language: Language) -> Html {
    let (copied, dispatcher) = (program.clone(), workspace.dispatcher());
    let copy = Callback::from(move |_| {
        let (program, dispatcher) = (copied.clone(), dispatcher.clone());
        spawn_local(async move {
            let notice = match files::copy(&program.text).await {
                true => Notice::Done(words::copied(&program.file)),
                false => Notice::Problem(crate::app::share::not_copied()),
            };
            dispatcher.dispatch(notice.into());
        });
    });
    let saved = program.clone();
    let download =
        Callback::from(move |_| drop(files::download(&saved.file, "application/octet-stream", &saved.text)));
    html! {
        <span class="code-actions">
            { icons::COPY.button("quiet", crate::app::words::copy().say(language), copy) }
            { icons::SAVE.button("quiet", crate::app::transfer::words::download(&program.file).say(language), download) }
        </span>
    }
}
