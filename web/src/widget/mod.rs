//! What `<warren-playground>` shows: the app's stage, read-only, with as few controls as its author wants.
//! web/widget holds the element itself.

mod endings;
mod knobs;
mod publish;
mod session;
pub mod words;

use std::rc::Rc;

pub use endings::{Ending, Endings};
pub use session::Session;
use warren::scenario::{Document, link};
use warren::text::{Language, Phrase};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::explain::Explain;
use crate::icons::{self, Icon};
use crate::language::LanguageProvider;
use crate::later::use_later;
use crate::player::{Controls, Player, Signal, Totals};
use crate::stage::Stage;

const MOST_MISTAKES: usize = 3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Offer {
    Picture,
    Play,
    /// Also Publish and Explain.
    All,
}

#[derive(Clone, PartialEq, Properties)]
pub struct WidgetProps {
    pub session: Session,
    pub language: Language,
    pub offer: Offer,
    pub knobs: String,
    /// The address of the full app.
    pub app: Option<String>,
    /// Changes with each scenario opened.
    pub run: u32,
}

#[component]
pub fn Widget(props: &WidgetProps) -> Html {
    html! { <LanguageProvider context={props.language}><Figure ..props.clone() /></LanguageProvider> }
}

#[component]
fn Figure(WidgetProps { session, language, offer, knobs, app, run }: &WidgetProps) -> Html {
    let (player, document, language, offer) = (&session.player, session.document(), *language, *offer);
    let publishing = use_state(|| false);
    let explaining = use_state(|| player.selected_message().is_some());
    let complaint = use_state(|| None::<Phrase>);
    let explain = explaining.setter();
    use_effect_with(player.clone(), move |player| {
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == Signal::Pick {
                explain.set(true);
            }
        }));
        move || drop(subscription)
    });
    let is_explaining = *explaining && offer == Offer::All;
    let is_publishing = *publishing && offer == Offer::All;
    let later = use_later(is_explaining || is_publishing);

    let complain = complaint.setter();
    let report = Callback::from(move |problem| complain.set(problem));
    let mut problems: Vec<Phrase> = session.problem().into_iter().collect();
    let mut controls = Vec::new();
    for knob in knobs::read(if problems.is_empty() { knobs } else { "" }, &document) {
        match knob {
            Ok(knob) => controls.push(knobs::control(&knob, session, &report)),
            Err(problem) => problems.push(problem),
        }
    }
    problems.extend((*complaint).clone());

    let toggle = |state: &UseStateHandle<bool>, icon: Icon, name: Phrase| {
        let (state, name, pressed) = (state.clone(), name.say(language), state.to_string());
        html! {
            <button class="button" aria-pressed={pressed} title={name.clone()} onclick={move |_| state.set(!*state)}>
                { icon.html() }<span>{ name }</span>
            </button>
        }
    };
    let open = app.as_ref().zip(link::encode_uncompressed(document.text()).ok()).map(|(app, fragment)| {
        let name = words::open_in_warren().say(language);
        html! {
            <a class="button" href={format!("{app}#{fragment}")} target="_blank" rel="noopener" title={name.clone()}>
                { icons::EXTERNAL.html() }<span>{ name }</span>
            </a>
        }
    });
    let stop_explaining = explaining.setter();
    let close = Callback::from(move |_| stop_explaining.set(false));
    html! {
        <div class={classes!("widget", (offer == Offer::Picture).then_some("bare"))} lang={language.tag()}>
            { mistakes(&document, problems, language) }
            <div class="view">
                <Stage player={player.clone()} fit={*run} />
                if is_explaining {
                    <aside aria-label={words::explain().say(language)}>
                        { icons::CLOSE.button("quiet", words::close().say(language), close) }
                        { later.show(|| explanation(player)) }
                    </aside>
                }
            </div>
            <div class="fields">{ for controls }</div>
            if is_publishing {
                { later.show(|| publish::form(session, &report, language)) }
            }
            if offer >= Offer::Play {
                <div class="bar">
                    <Controls player={player.clone()} />
                    <Totals player={player.clone()} />
                    <div class="tools">
                        if offer == Offer::All {
                            { toggle(&publishing, icons::SEND, words::publish()) }
                            { toggle(&explaining, icons::QUESTION, words::explain()) }
                        }
                        { open }
                    </div>
                </div>
            }
        </div>
    }
}

#[wasm_bindgen]
extern "C" {
    /// In web/widget/styles.js.
    #[wasm_bindgen(js_name = setLaterStyles)]
    fn set_later_styles(styles: &str);
}

/// Brings its styles along, so that they too are downloaded only when needed.
fn explanation(player: &Player) -> Html {
    set_later_styles(concat!(
        include_str!("../../styles/explain.css"),
        include_str!("../../styles/journey.css")
    ));
    html! { <Explain player={player.clone()} /> }
}

/// Each mistake with its line, since the reader of the page cannot see the text.
fn mistakes(document: &Document, mut problems: Vec<Phrase>, language: Language) -> Html {
    let found = document.diagnostics();
    if found.len() > MOST_MISTAKES {
        problems.insert(0, words::and_more(found.len() - MOST_MISTAKES));
    }
    let mistakes = found.iter().take(MOST_MISTAKES).map(|mistake| {
        (
            mistake.say(language),
            document.text().lines().nth(mistake.line - 1).map(|line| line.trim().to_owned()),
        )
    });
    let items: Vec<Html> = mistakes
        .chain(problems.iter().map(|problem| (problem.say(language), None)))
        .map(|(said, line)| html! { <p>{ said }<code>{ line }</code></p> })
        .collect();
    html! { if !items.is_empty() { <div class="mistakes" role="alert" tabindex="0">{ for items }</div> } }
}

fn field(label: String, input: Html) -> Html {
    html! { <label><span>{ label }</span>{ input }</label> }
}

fn options(choices: Vec<String>, chosen: &str) -> Html {
    choices
        .into_iter()
        .map(|choice| html! { <option selected={choice == chosen}>{ choice }</option> })
        .collect()
}

/// What an input box or a list holds.
fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}
