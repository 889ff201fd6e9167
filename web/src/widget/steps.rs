//! The panel that leads through a story: its title, Back and Next, and the present step's caption.

use std::rc::Rc;

use warren::teaching::{Activity, Step};
use warren::text::Language;
use yew::prelude::*;

use super::{Session, words};
use crate::icons;
use crate::story::knobs::{self, OnTurn};
use crate::story::{self, Prediction, Story, button, prose, prose_of};

pub struct Steps<'a> {
    pub session: &'a Session,
    pub story: &'a Rc<Story>,
    pub language: Language,
    pub on_turn: &'a OnTurn,
    pub on_settled: Callback<()>,
    pub on_waiting: Callback<bool>,
    /// Opens the story in the full app.
    pub address: Option<&'a str>,
}

impl Steps<'_> {
    /// `room` keeps the panel as tall as its tallest step.
    pub fn view(&self, room: Html) -> Html {
        let Self { session, story, language, .. } = *self;
        let (index, step, count) = (story.index(), story.step(), story.item.steps.len());
        let go = |to: usize| {
            let session = session.clone();
            Callback::from(move |_| session.go_to(to, true))
        };
        let (onward, to) = match step.activity {
            _ if story.is_at_last() => (words::replay(), 0),
            Activity::Task => (story::words::next(), index + 1),
            _ => (story.onward(), index + 1),
        };
        let look = if story.is_at_last() || story.is_asking() { "" } else { "primary" };
        let position = story::words::step_of(index + 1, count).say(language);
        // A loop would talk without end.
        let live = if session.options().loops { "off" } else { "polite" };
        let caption = html! {
            <div key={index} class="lesson-step" tabindex="-1">
                { self.content(step) }
                if let Some(truth) = story.truth(language).filter(|_| story.is_at_last() && !story.is_asking()) {
                    <p class="lesson-truth">{ truth }</p>
                }
            </div>
        };
        html! {
            <section class="story" aria-label={story::plain(&story.item.title, language)}>
                <header>
                    <p>
                        <b>{ prose(&story.item.title, language) }</b>
                        if count > 1 { <span aria-live={live}>{ &position }</span> }
                    </p>
                    if count > 1 {
                        // A disabled button would lose the focus.
                        <button type="button" class="button" aria-disabled={(index == 0).to_string()} onclick={index.checked_sub(1).map(go)}>
                            { story::words::back().say(language) }
                        </button>
                        { button(look, onward.say(language), go(to)) }
                    }
                </header>
                <div class="captions" tabindex="0" role="group" aria-label={position}>
                    <div aria-live={live}>{ Html::from_iter([caption]) }</div>
                    { room }
                </div>
            </section>
        }
    }

    fn content(&self, step: &Step) -> Html {
        let Self { session, story, language, on_turn, .. } = *self;
        let play = |shows_solution| {
            let session = session.clone();
            Callback::from(move |()| session.play_step(shows_solution, false))
        };
        let text = html! { <p>{ prose(&step.text, language) }</p> };
        match step.activity {
            Activity::Watch => html! {
                <>{ text }<div class="knobs">{ knobs::controls(&step.knobs, &session.document(), on_turn) }</div></>
            },
            // Judging a task takes an editor and the whole judge, so the widget only plays it before and after its fix.
            Activity::Task => {
                let is_solved = session.shows_solution();
                let other =
                    if is_solved { words::show_the_problem() } else { story::words::show_a_solution() };
                html! {
                    <>
                        { task(step, is_solved, language, |text| text.into()) }
                        <div class="lesson-help">
                            if !step.fixes.is_empty() {
                                { button("", other.say(language), play(!is_solved).reform(drop)) }
                            }
                            if let Some(address) = self.address {
                                <a class="button" href={address.to_owned()} target="_blank" rel="noopener">
                                    { words::solve_in_warren().say(language) }
                                </a>
                            }
                        </div>
                    </>
                }
            }
            _ => html! {
                <>
                    { text }
                    <Prediction player={session.player.clone()} story={story.clone()} index={story.index()}
                        on_run={play(false)} on_settled={self.on_settled.clone()} on_waiting={self.on_waiting.clone()} />
                </>
            },
        }
    }
}

/// A task with its goals, or its first fix with the reason. `write` writes each piece of text.
pub fn task(step: &Step, is_solved: bool, language: Language, write: fn(&str) -> Html) -> Html {
    let prose = |text: &warren::teaching::Text| prose_of(text.say(language), write);
    html! {
        <div>
            if let Some(fix) = step.fixes.first().filter(|_| is_solved) {
                <p class="visually-hidden">{ write(&story::words::needs_changing().say(language)) }</p>
                <pre>{ write(&story::changes(&step.start.scene, &fix.scene)) }</pre>
                <p>{ step.because.as_ref().map(prose) }</p>
            } else {
                <p>{ prose(&step.text) }</p>
                <ul class="lesson-goals">
                    for goal in &step.goals {
                        <li>{ icons::FLAG.html() }<p>{ prose(&goal.text) }</p></li>
                    }
                </ul>
            }
        </div>
    }
}
