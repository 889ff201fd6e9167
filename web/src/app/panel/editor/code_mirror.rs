//! The bridge to `web/editor/editor.js`. Rust counts bytes and CodeMirror UTF-16 units; they are converted here.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Promise};
use warren::scenario::{Diagnostic, Document, assist};
use warren::text::Language;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

use crate::app::panel::words;
use crate::app::workspace::{Command, Handle};

#[wasm_bindgen]
extern "C" {
    type Editor;

    #[wasm_bindgen(js_name = loadEditor)]
    fn load_editor(parent: &Element, host: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn show(editor: &Editor, text: &str, problems: &Array, label: &str);
    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to(editor: &Editor, problem: usize);
    #[wasm_bindgen(method)]
    fn destroy(editor: &Editor);
}

pub struct CodeMirror {
    editor: Editor,
    /// What suggestions are drawn from, and said in.
    context: Rc<RefCell<(Rc<Document>, Language)>>,
}

impl CodeMirror {
    pub async fn load(parent: Element, workspace: Handle) -> Option<Self> {
        let context = Rc::<RefCell<(Rc<Document>, Language)>>::default();
        let (known, run) = (context.clone(), workspace.run());
        let host = Closure::<dyn Fn(String, String) -> JsValue>::new(move |request: String, text: String| {
            let command = match request.as_str() {
                "highlight" => return tokens(&text).into(),
                "complete" => return completions(&known.borrow().0, &text, known.borrow().1).into(),
                "type" => Command::Type(text),
                "pause" => Command::PauseTyping,
                "undo" => Command::Undo,
                "redo" => Command::Redo,
                _ => Command::LeaveLine,
            };
            // A handle keeps each state that is read through it, so this reads through a copy.
            if workspace.clone().run() == run {
                workspace.dispatch(command);
            }
            JsValue::UNDEFINED
        });
        // CodeMirror's timers outlive `destroy`, so JavaScript owns the callback, and frees it with them.
        let editor = JsFuture::from(load_editor(&parent, host.into_js_value())).await.ok()?.unchecked_into();
        Some(Self { editor, context })
    }

    pub fn show(&self, document: &Rc<Document>, faults: &[Diagnostic], language: Language) {
        self.context.replace((document.clone(), language));
        let text = document.text();
        let problem = |fault: &Diagnostic| {
            let line_start = text[..fault.span.start].rfind(['\n', '\r']).map_or(0, |ending| ending + 1);
            let [from, to] = [fault.span.start, fault.span.end].map(|byte| units(&text[line_start..byte]));
            let message = [fault.problem.say(language), fault.hint.say(language)].join("\n");
            Array::of4(&(fault.line as u32).into(), &from, &to, &message.into())
        };
        self.editor.show(text, &faults.iter().map(problem).collect(), &words::scenario_text().say(language));
    }

    pub fn go_to(&self, problem: usize) {
        self.editor.go_to(problem);
    }
}

impl Drop for CodeMirror {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}

fn units(text: &str) -> JsValue {
    (text.encode_utf16().count() as u32).into()
}

/// Each token as the gap before it, its length and its role.
fn tokens(line: &str) -> Array {
    let mut end = 0;
    let token = |assist::Token { span, role }| {
        let gap = &line[std::mem::replace(&mut end, span.end)..span.start];
        Array::of3(&units(gap), &units(&line[span]), &role.name().into())
    };
    assist::highlight(line).into_iter().map(token).collect()
}

fn completions(document: &Document, typed: &str, language: Language) -> Array {
    let assist::Completions { start, suggestions } = assist::complete(document.scenario(), typed);
    let suggestion = |assist::Suggestion { text, detail, help }| {
        Array::of3(
            &text.into(),
            &detail.into(),
            &help.map(|help| help.say(language)).unwrap_or_default().into(),
        )
    };
    Array::of2(&units(&typed[..start]), &suggestions.into_iter().map(suggestion).collect::<Array>())
}
