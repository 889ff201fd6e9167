//! What `<warren-playground>` shows: the app's stage, read-only, with as few controls as its author wants.
//! web/widget holds the element itself.

mod bar;
mod endings;
mod knobs;
mod publish;
mod session;
pub mod words;

use std::rc::Rc;

pub use endings::Endings;
pub use session::Session;
use warren::scenario::{Document, link};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use self::publish::PublishForm;
use crate::explain::Explain;
use crate::icons;
use crate::language::LanguageProvider;
use crate::player::Signal;
use crate::stage::Stage;
use crate::version_switch::version_switch;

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

/// Hears whether something that the reader did has worked.
type OnOutcome = Callback<Result<(), Phrase>>;

#[component]
pub fn Widget(props: &WidgetProps) -> Html {
    let WidgetProps { session, language, offer, knobs, run, .. } = props;
    let (player, document, language, offer) = (&session.player, session.document(), *language, *offer);
    let is_publishing = use_state(|| false);
    let is_explaining = use_state(|| player.selected_message().is_some());
    let complaint = use_state(|| None::<Phrase>);
    let on_outcome = use_callback(complaint.setter(), |outcome: Result<(), Phrase>, complaint| {
        complaint.set(outcome.err());
    });
    let set_explaining = is_explaining.setter();
    use_effect_with(player.clone(), move |player| {
        let subscription = player.subscribe(Rc::new(move |signal| {
            if signal == Signal::MessageSelected {
                set_explaining.set(true);
            }
        }));
        || drop(subscription)
    });

    let mut problems = Vec::from_iter(session.problem());
    let mut controls = Vec::new();
    for knob in knobs::read(if problems.is_empty() { knobs } else { "" }, &document) {
        match knob {
            Ok(knob) => controls.push(knobs::control(&knob, session, &on_outcome)),
            Err(problem) => problems.push(problem),
        }
    }
    problems.extend((*complaint).clone());
    let fragment = use_memo(document.text().to_owned(), |text| link::encode(text).ok());
    let address =
        props.app.as_ref().zip((*fragment).as_ref()).map(|(app, fragment)| format!("{app}#{fragment}"));
    let (switched, redraw) = (session.clone(), on_outcome.clone());
    let switch = Callback::from(move |version| {
        switched.switch_to(version);
        redraw.emit(Ok(()));
    });
    let versions = version_switch(document.scenario().version, (offer >= Offer::Play).then_some(&switch));
    html! {
        <LanguageProvider context={language}>
            <div class={if offer == Offer::Picture { "widget bare" } else { "widget" }} lang={language.tag()}>
                { mistakes(&document, &problems, language) }
                <div class="view">
                    <Stage player={player.clone()} fit={*run} is_figure=true />
                    if *is_explaining && offer == Offer::All {
                        <aside aria-label={words::explain().say(language)}>
                            { icons::CLOSE.button("quiet", words::close().say(language), bar::toggle(&is_explaining)) }
                            <Explain player={player.clone()} />
                        </aside>
                    }
                </div>
                <div class="fields">{ for controls }</div>
                if *is_publishing && offer == Offer::All {
                    <PublishForm session={session.clone()} scenario={session.player.latest_scenario()} {on_outcome} />
                }
                if offer >= Offer::Play {
                    { bar::bar(props, &is_publishing, &is_explaining, address, versions) }
                } else {
                    { versions }
                }
            </div>
        </LanguageProvider>
    }
}

/// Each mistake with its line, since the reader of the page cannot see the text.
fn mistakes(document: &Document, problems: &[Phrase], language: Language) -> Html {
    let found = document.diagnostics();
    let line = |number: usize| document.text().lines().nth(number - 1).unwrap_or_default().trim();
    html! {
        if !found.is_empty() || !problems.is_empty() {
            <div class="mistakes" role="alert" tabindex="0">
                for mistake in found.iter().take(MOST_MISTAKES) {
                    <p>{ mistake.phrase().say(language) }<code>{ line(mistake.line) }</code></p>
                }
                if found.len() > MOST_MISTAKES {
                    <p>{ words::and_more(found.len() - MOST_MISTAKES).say(language) }</p>
                }
                for problem in problems {
                    <p>{ problem.say(language) }</p>
                }
            </div>
        }
    }
}
