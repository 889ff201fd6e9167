//! The scenario's text, and its errors.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use warren::scenario::{Diagnostic, Document};
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::faults::use_faults;
use super::words;
use crate::app::PlayerProps;
use crate::app::workspace::{Command, Workspace};
use crate::language::use_say;

const PAUSE_MILLISECONDS: u32 = 600;

/// Tells the workspace of each keystroke, each pause and each move to another line.
struct Typist {
    dispatcher: UseReducerDispatcher<Workspace>,
    area: NodeRef,
    /// The line that is being typed on, and the wait for a pause.
    typing: RefCell<Option<(usize, Timeout)>>,
}

impl Typist {
    fn typed(&self) {
        let Some(area) = self.area.cast::<HtmlTextAreaElement>() else { return };
        self.dispatcher.dispatch(Command::Type(area.value()));
        self.moved();
        let dispatcher = self.dispatcher.clone();
        let pause = Timeout::new(PAUSE_MILLISECONDS, move || dispatcher.dispatch(Command::PauseTyping));
        self.typing.replace(Some((caret_line(&area), pause)));
    }

    fn moved(&self) {
        let typed_on = self.typing.borrow().as_ref().map(|(line, _)| *line);
        if typed_on.is_some() && typed_on != self.area.cast().map(|area| caret_line(&area)) {
            self.left();
        }
    }

    fn left(&self) {
        if self.typing.take().is_some() {
            self.dispatcher.dispatch(Command::LeaveLine);
        }
    }
}

fn caret_line(area: &HtmlTextAreaElement) -> usize {
    let caret = area.selection_start().ok().flatten().unwrap_or(0) as usize;
    area.value().encode_utf16().take(caret).filter(|unit| *unit == u16::from(b'\n')).count()
}

#[component]
pub fn Editor(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let (area, gutter) = (use_node_ref(), use_node_ref());
    let typist = use_memo((), |()| Typist {
        dispatcher: workspace.dispatcher(),
        area: area.clone(),
        typing: None.into(),
    });
    let (document, faults) = (workspace.document(), use_faults(workspace, player));

    // Written only when the text was changed elsewhere, so that the caret and an IME are left alone.
    use_effect_with((area.clone(), document.clone()), |(area, document)| {
        let stale = area.cast::<HtmlTextAreaElement>().filter(|area| area.value() != document.text());
        stale.inspect(|area| area.set_value(document.text()));
    });
    let oninput = {
        let typist = typist.clone();
        Callback::from(move |event: InputEvent| {
            if !event.is_composing() {
                typist.typed();
            }
        })
    };
    // An IME's last input event comes while it is still composing.
    use_effect_with(area.clone(), {
        let typist = typist.clone();
        move |area| {
            let listener = area.get().map(|area| {
                gloo::events::EventListener::new(&area, "compositionend", move |_| typist.typed())
            });
            || drop(listener)
        }
    });
    let onscroll = {
        let gutter = gutter.clone();
        Callback::from(move |event: Event| {
            let top = event.target_unchecked_into::<Element>().scroll_top();
            gutter.cast::<Element>().inspect(|gutter| gutter.set_scroll_top(top));
        })
    };

    let problem = |fault: &Diagnostic| {
        let (area, document, span) = (area.clone(), document.clone(), fault.span.clone());
        let onclick = Callback::from(move |_| {
            if let Some(area) = area.cast::<HtmlTextAreaElement>() {
                let _ = area.set_selection_range(
                    offset(document.text(), span.start),
                    offset(document.text(), span.end),
                );
                let _ = area.focus();
            }
        });
        html! {
            <li>
                <button type="button" class="row" {onclick}>
                    <span class="place">{ say(words::place(fault.line, fault.column)) }</span>
                    <span>{ say(fault.problem.clone()) }</span>
                    <span class="hint">{ say(fault.hint.clone()) }</span>
                </button>
            </li>
        }
    };
    html! {
        <div class="editor">
            <div class="lines">
                <pre ref={gutter} class="gutter" aria-hidden="true">{ line_numbers(document, &faults) }</pre>
                <textarea
                    ref={area.clone()}
                    aria-label={say(words::scenario_text())}
                    placeholder={PLACEHOLDER}
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    {oninput}
                    {onscroll}
                    onkeydown={tell(&typist, Typist::moved)}
                    onkeyup={tell(&typist, Typist::moved)}
                    onclick={tell(&typist, Typist::moved)}
                    onblur={tell(&typist, Typist::left)}
                />
            </div>
            <footer>
                if workspace.is_holding_a_queue() {
                    <p class="tip">{ say(words::holding_a_queue()) }</p>
                } else if faults.is_empty() {
                    <p class="hint">{ say(words::about_text()) }</p>
                }
                <ul class="rows problems" aria-label={say(words::errors())}>
                    { for faults.iter().map(problem) }
                </ul>
            </footer>
        </div>
    }
}

const PLACEHOLDER: &str =
    "exchange logs fanout\nqueue archive\nbind logs -> archive\nproducer app -> logs rate=1/s";

fn tell<Event>(typist: &Rc<Typist>, what: fn(&Typist)) -> Callback<Event> {
    let typist = typist.clone();
    Callback::from(move |_| what(&typist))
}

/// A textarea counts UTF-16 units, and a CRLF as one.
fn offset(text: &str, byte: usize) -> u32 {
    (text[..byte].encode_utf16().count() - text[..byte].matches("\r\n").count()) as u32
}

/// Runs of plain numbers, with a mark for each line that has an error.
fn line_numbers(document: &Document, faults: &[Diagnostic]) -> Html {
    let numbers =
        |lines: std::ops::Range<usize>| lines.map(|line| line.to_string() + "\n").collect::<String>();
    let mut next = 1;
    let mut parts = Vec::new();
    for line in faults.iter().map(|fault| fault.line) {
        parts.push(html! { <>{ numbers(next..line) }<mark>{ numbers(next.max(line)..line + 1) }</mark></> });
        next = line + 1;
    }
    html! { <>{ parts.into_iter().collect::<Html>() }{ numbers(next..document.text().split('\n').count() + 1) }</> }
}
