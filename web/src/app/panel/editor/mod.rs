//! The scenario's text, and its errors.

mod code_mirror;

use std::cell::OnceCell;
use std::rc::Rc;

use code_mirror::CodeMirror;
use warren::scenario::Diagnostic;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use yew::prelude::*;

use super::faults::use_faults;
use super::words;
use crate::app::PlayerProps;
use crate::app::workspace::{Command, Tab, on};
use crate::language::use_language;

#[derive(Clone, Copy, PartialEq)]
enum Download {
    NotAsked,
    Running,
    Failed,
    Done,
}

#[component]
pub fn Editor(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let (parent, faults) = (use_node_ref(), use_faults(workspace, player));
    let (editor, download) =
        (use_memo((), |()| OnceCell::<CodeMirror>::new()), use_state_eq(|| Download::NotAsked));
    let shown = workspace.tab == Tab::Text;

    // Coming back to the tab is a new try.
    use_effect_with((shown, *download), {
        let download = download.setter();
        move |state| match state {
            (true, Download::NotAsked) => download.set(Download::Running),
            (false, Download::Failed) => download.set(Download::NotAsked),
            _ => (),
        }
    });
    use_effect_with(*download == Download::Running, {
        let (editor, parent, workspace, download) =
            (editor.clone(), parent.clone(), workspace.clone(), download.setter());
        move |&is_running| {
            let Some(parent) = parent.cast::<Element>().filter(|_| is_running) else { return };
            spawn_local(async move {
                let loaded = CodeMirror::load(parent, workspace).await.map(|loaded| editor.set(loaded));
                download.set(if loaded.is_some() { Download::Done } else { Download::Failed });
            });
        }
    });
    use_effect({
        let (editor, workspace, faults) = (editor.clone(), workspace.clone(), faults.clone());
        move || {
            if let Some(editor) = editor.get().filter(|_| shown) {
                editor.show(workspace.document(), &faults, language);
            }
        }
    });

    let problem = |(index, fault): (usize, &Diagnostic)| {
        let editor = Rc::clone(&editor);
        let onclick =
            Callback::from(move |_| editor.get().into_iter().for_each(|editor| editor.go_to(index)));
        html! {
            <li>
                <button type="button" class="row" {onclick}>
                    <span class="place">{ words::place(fault.line, fault.column).say(language) }</span>
                    <span>{ fault.problem.say(language) }</span>
                    <span class="hint">{ fault.hint.say(language) }</span>
                </button>
            </li>
        }
    };
    let status = match *download {
        Download::NotAsked | Download::Running => words::loading_the_editor(),
        Download::Failed => words::editor_not_loaded(),
        Download::Done if workspace.is_behind_the_text() => words::line_not_applied(),
        Download::Done => words::about_text(),
    };
    let retry = download.setter();
    html! {
        <div class="editor">
            <div class="lines" ref={parent} />
            <footer>
                <div class={classes!("editor-status", workspace.is_behind_the_text().then_some("behind"))}>
                    <p class="hint" role="status">{ status.say(language) }</p>
                    if *download == Download::Failed {
                        <button type="button" class="button" onclick={move |_| retry.set(Download::Running)}>
                            { words::try_again().say(language) }
                        </button>
                    } else if workspace.is_behind_the_text() {
                        <button type="button" class="button" onclick={on(workspace, || Command::LeaveLine)}>
                            { words::apply().say(language) }
                        </button>
                    }
                </div>
                <ul class="rows problems" aria-label={words::errors().say(language)}>
                    { faults.iter().enumerate().map(problem).collect::<Html>() }
                </ul>
            </footer>
        </div>
    }
}
