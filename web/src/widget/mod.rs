//! What `<warren-playground>` shows: the app's stage, read-only, with as few controls as its author wants.
//! web/widget holds the element itself.

mod bar;
mod endings;
mod length;
mod publish;
mod room;
mod scrubber;
mod session;
mod shown;
mod source;
mod steps;
pub mod words;

use std::rc::Rc;

pub use endings::Endings;
pub use session::{Options, Session};
use warren::scenario::link;
use warren::teaching::Knob;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use self::publish::PublishForm;
use self::shown::Shown;
use self::source::Source;
use self::steps::Steps;
use crate::explain::{Explain, Highlight};
use crate::icons;
use crate::language::LanguageProvider;
use crate::player::{Player, Signal};
use crate::stage::{Selection, Stage};
use crate::story::knobs::{self, OnTurn};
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
    /// As the session has them.
    pub options: Options,
    /// Hears when the picture of a new run is in the page.
    pub on_shown: Callback<()>,
}

/// Hears whether something that the reader did has worked.
type OnOutcome = Callback<Result<(), Phrase>>;

#[component]
pub fn Widget(props: &WidgetProps) -> Html {
    let WidgetProps { session, language, offer, knobs, run, .. } = props;
    let (player, document, language, offer) = (&session.player, session.document(), *language, *offer);
    let is_publishing = use_state(|| false);
    let awaits_guess = use_state(|| false);
    let is_explaining = use_state(|| player.selected_message().is_some());
    let complaint = use_state(|| None::<Phrase>);
    let on_outcome = use_callback(complaint.setter(), |outcome: Result<(), Phrase>, complaint| {
        complaint.set(outcome.err());
    });
    let (set_explaining, set_complaint) = (is_explaining.setter(), complaint.setter());
    use_effect_with(session.clone(), move |session| {
        session.listen(Callback::from(move |()| set_complaint.set(None)));
        let (session, looping) = (session.clone(), session.clone());
        let subscription = session.player.subscribe(Rc::new(move |signal| match signal {
            Signal::MessageSelected => set_explaining.set(true),
            Signal::LoopEnded => looping.go_round(),
            _ => {}
        }));
        move || {
            session.listen(Callback::noop());
            drop(subscription);
        }
    });
    let on_turn: OnTurn = {
        let session = session.clone();
        on_outcome.reform(move |turned: Result<_, _>| turned.map(|document| session.turn(document)))
    };

    let (source, has_app) = (session.source(), props.app.is_some());
    let story = source.story.as_ref();
    let is_asking = story.is_some_and(|story| story.is_asking());
    let mut problems = Vec::from_iter(source.problem.clone());
    let mut controls = Vec::new();
    for spec in knobs.split(',').filter(|_| source.problem.is_none()) {
        if let Some(action) = Knob::action(spec, &document) {
            controls.push(knobs::button(action, &session.player));
            continue;
        }
        let is_in_a_scene =
            || source.scenes.iter().any(|scene| Knob::list(spec, scene).all(|knob| knob.is_ok()));
        match Knob::list(spec, &document).next() {
            Some(Ok(knob)) => controls.push(knobs::control(&knob, &document, &on_turn)),
            Some(Err(_)) if is_in_a_scene() => controls.push(html! { <span class="knob" /> }),
            Some(Err(problem)) => problems.push(problem),
            None => {}
        }
    }
    problems.extend((*complaint).clone());
    let shared = if story.is_some() { &source.document } else { &document };
    let fragment = use_memo(shared.text().to_owned(), |text| link::encode(text).ok());
    let address =
        props.app.as_ref().zip((*fragment).as_ref()).map(|(app, fragment)| format!("{app}#{fragment}"));
    let room = use_memo((*run, has_app, language), |_| {
        story.map(|story| room::for_story(story, has_app, language)).unwrap_or_default()
    });
    let steps = story.map(|story| {
        let looping = props.options.loops.then(|| player.clone());
        let on_settled = on_outcome.reform(move |()| {
            looping.iter().for_each(Player::play);
            Ok(())
        });
        let (on_turn, address) = (&on_turn, address.as_deref());
        let awaits_guess = awaits_guess.setter();
        let on_waiting = Callback::from(move |is_waiting| awaits_guess.set(is_waiting));
        Steps { session, story, language, on_turn, on_settled, on_waiting, address }.view((*room).clone())
    });
    let step = story.map(|story| story.step());
    let selection = step.and_then(|step| step.pointed.clone()).map(Selection::Node);
    let shows_explanation = *is_explaining && offer == Offer::All;
    let message = step.and_then(|step| step.message).filter(|_| !is_asking && !shows_explanation);
    let switched = session.clone();
    let switch = Callback::from(move |version| switched.switch_to(version));
    let versions = version_switch(document.scenario().version, (offer >= Offer::Play).then_some(&switch));
    html! {
        <LanguageProvider context={language}>
            <div class={classes!("widget", (offer == Offer::Picture).then_some("bare"), is_asking.then_some("asking"))} lang={language.tag()}>
                { mistakes(&source, &problems, language) }
                // Another story must not inherit a half-made prediction.
                <>{ Html::from_iter(steps.map(|steps| html! { <div key={*run} class="telling">{ steps }</div> })) }</>
                <div class="view">
                    <Stage player={player.clone()} fit={*run} scenes={source.scenarios.clone()} {selection} is_figure=true />
                    if shows_explanation {
                        <aside aria-label={words::explain().say(language)}>
                            { icons::CLOSE.button("quiet", words::close().say(language), bar::toggle(&is_explaining)) }
                            <Explain player={player.clone()} />
                        </aside>
                    }
                    if let Some(message) = message {
                        <Highlight player={player.clone()} {message} />
                    }
                    if offer == Offer::Picture {
                        { versions.clone() }
                    }
                </div>
                // A prediction is about the scene that its author wrote.
                <fieldset class="fields" disabled={is_asking}>{ for controls }</fieldset>
                if *is_publishing && offer == Offer::All {
                    <PublishForm session={session.clone()} scenario={session.player.latest_scenario()} {on_outcome} />
                }
                if offer >= Offer::Play {
                    { bar::bar(props, &is_publishing, &is_explaining, address, versions, *awaits_guess) }
                }
                <Shown run={*run} on_shown={props.on_shown.clone()} />
            </div>
        </LanguageProvider>
    }
}

/// Each mistake with its line, since the reader of the page cannot see the text.
fn mistakes(source: &Source, problems: &[Phrase], language: Language) -> Html {
    let (found, document) = (&source.mistakes, &source.document);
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
