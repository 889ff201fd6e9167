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

#[component]
pub fn Editor(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let (parent, faults) = (use_node_ref(), use_faults(workspace, player));
    // Empty until the editor has loaded, and `None` if it could not.
    let editor = use_memo((), |()| OnceCell::<Option<CodeMirror>>::new());
    let (asked, render) = (use_mut_ref(|| false), use_force_update());
    let shown = workspace.tab == Tab::Text;

    use_effect({
        let (editor, parent, workspace, faults) =
            (editor.clone(), parent.clone(), workspace.clone(), faults.clone());
        move || match (editor.get(), parent.cast::<Element>()) {
            (Some(Some(editor)), _) if shown => editor.show(workspace.document(), &faults, language),
            (None, Some(parent)) if shown && !asked.replace(true) => spawn_local(async move {
                let _ = editor.set(CodeMirror::load(parent, workspace).await);
                render.force_update();
            }),
            _ => (),
        }
    });

    let problem = |(index, fault): (usize, &Diagnostic)| {
        let editor = Rc::clone(&editor);
        let onclick = Callback::from(move |_| {
            editor.get().into_iter().flatten().for_each(|editor| editor.go_to(index))
        });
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
    let status = match editor.get() {
        None => words::loading_the_editor(),
        Some(None) => words::editor_not_loaded(),
        Some(Some(_)) if workspace.is_behind_the_text() => words::line_not_applied(),
        Some(Some(_)) => words::about_text(),
    };
    html! {
        <div class="editor">
            <div class="lines" ref={parent} />
            <footer>
                <div class={classes!("editor-status", workspace.is_behind_the_text().then_some("behind"))}>
                    <p class="hint" role="status">{ status.say(language) }</p>
                    if workspace.is_behind_the_text() {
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
