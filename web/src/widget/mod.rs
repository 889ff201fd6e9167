//! What `<warren-playground>` shows: the app's stage, read-only, with as few controls as its author wants.
//! web/widget holds the element itself.

mod endings;
mod knobs;
mod publish;
mod session;
pub mod words;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use endings::{Ending, Endings};
pub use session::Session;
use warren::scenario::{Document, link};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use crate::explain::Explain;
use crate::icons::{self, Icon};
use crate::language::LanguageProvider;
use crate::markup::{Tag, button, div, tag};
use crate::player::{Signal, controls, totals};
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

/// What the reader has opened, and what was wrong with the last thing that they did.
struct View {
    is_publishing: Cell<bool>,
    is_explaining: Cell<bool>,
    complaint: RefCell<Option<Phrase>>,
    render: UseForceUpdateHandle,
}

impl View {
    fn set(&self, part: &Cell<bool>, is_open: bool) {
        part.set(is_open);
        self.render.force_update();
    }

    fn report(&self, outcome: Result<(), Phrase>) {
        self.complaint.replace(outcome.err());
        self.render.force_update();
    }
}

#[component]
pub fn Widget(props: &WidgetProps) -> Html {
    let WidgetProps { session, language, offer, knobs, run, .. } = props;
    let (player, document, language, offer) = (&session.player, session.document(), *language, *offer);
    let render = use_force_update();
    let kept = use_mut_ref(|| {
        let is_explaining = player.selected_message().is_some().into();
        let view =
            Rc::new(View { is_publishing: false.into(), is_explaining, complaint: None.into(), render });
        let picked = view.clone();
        let explain = move |signal| {
            if signal == Signal::Pick {
                picked.set(&picked.is_explaining, true);
            }
        };
        (view, player.subscribe(Rc::new(explain)))
    });
    let view = &kept.borrow().0;

    let mut problems: Vec<Phrase> = Vec::from_iter(session.problem());
    let mut fields = div("fields");
    for knob in knobs::read(if problems.is_empty() { knobs } else { "" }, &document) {
        match knob {
            Ok(knob) => fields.add(knobs::control(&knob, session, view)),
            Err(problem) => problems.push(problem),
        }
    }
    problems.extend(view.complaint.borrow().clone());
    let explanation = (view.is_explaining.get() && offer == Offer::All).then(|| {
        let view = view.clone();
        let close = icons::CLOSE.square("quiet", words::close().say(language));
        tag("aside")
            .label("aria-label", words::explain(), language)
            .child(close.on_click(move |_| view.set(&view.is_explaining, false)))
            .child(html! { <Explain player={player.clone()} /> })
    });
    let figure: Html = div(if offer == Offer::Picture { "widget bare" } else { "widget" })
        .set("lang", language.tag())
        .maybe(mistakes(&document, &problems, language))
        .child(div("view").child(html! { <Stage player={player.clone()} fit={*run} /> }).maybe(explanation))
        .child(fields)
        .maybe(
            (view.is_publishing.get() && offer == Offer::All).then(|| publish::form(session, view, language)),
        )
        .maybe((offer >= Offer::Play).then(|| bar(props, view)))
        .into();
    html! { <LanguageProvider context={language}>{ figure }</LanguageProvider> }
}

fn bar(WidgetProps { session, language, offer, app, .. }: &WidgetProps, view: &Rc<View>) -> Tag {
    let tool = |tool: Tag, icon: Icon, name: Phrase| {
        let name = name.say(*language);
        tool.class("button").set("title", name.clone()).child(icon).child(tag("span").child(name))
    };
    let toggle = |part: fn(&View) -> &Cell<bool>, icon: Icon, name: Phrase| {
        let (view, is_open) = (view.clone(), part(view).get());
        tool(button(move |_| view.set(part(&view), !is_open)).state("aria-pressed", is_open), icon, name)
    };
    let open =
        app.as_ref().zip(link::encode_uncompressed(session.document().text()).ok()).map(|(app, fragment)| {
            let link = tag("a")
                .set("href", format!("{app}#{fragment}"))
                .set("target", "_blank")
                .set("rel", "noopener");
            tool(link, icons::EXTERNAL, words::open_in_warren())
        });
    let has_all = *offer == Offer::All;
    let tools = div("tools")
        .maybe(has_all.then(|| toggle(|view| &view.is_publishing, icons::SEND, words::publish())))
        .maybe(has_all.then(|| toggle(|view| &view.is_explaining, icons::QUESTION, words::explain())))
        .maybe(open);
    div("bar")
        .child(controls(&session.player, Html::default()))
        .child(totals(&session.player, None))
        .child(tools)
}

/// Each mistake with its line, since the reader of the page cannot see the text.
fn mistakes(document: &Document, problems: &[Phrase], language: Language) -> Option<Tag> {
    let found = document.diagnostics();
    if found.is_empty() && problems.is_empty() {
        return None;
    }
    let mut list = div("mistakes").set("role", "alert").set("tabindex", "0");
    for mistake in found.iter().take(MOST_MISTAKES) {
        let line = document.text().lines().nth(mistake.line - 1).unwrap_or_default();
        list.add(tag("p").say(mistake.phrase(), language).child(tag("code").child(line.trim())));
    }
    if found.len() > MOST_MISTAKES {
        list.add(tag("p").say(words::and_more(found.len() - MOST_MISTAKES), language));
    }
    for problem in problems {
        list.add(tag("p").say(problem.clone(), language));
    }
    Some(list)
}

fn field(label: String) -> Tag {
    tag("label").child(tag("span").child(label))
}

fn text_box() -> Tag {
    tag("input").set("type", "text").set("spellcheck", "false")
}
