// The text editor. It keeps no history and judges nothing: the app owns the text, its undo and its errors.
import { acceptCompletion, completionStatus, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { language } from "./language.js";
import { fromApp, typist } from "./typist.js";

/**
 * The app's side, in `web/src/app/panel/editor/code_mirror.rs`.
 * @typedef {(request: "highlight" | "complete" | "type" | "pause" | "leave" | "undo" | "redo", text: string) => any} Host
 */
/** @typedef {[line: number, from: number, to: number, message: string]} Problem */

const PLACEHOLDER = "exchange logs fanout\nqueue archive\nbind logs -> archive\nproducer app -> logs rate=1/s";

export class Editor {
  /** @type {EditorView} */
  #view;
  #typist;
  #label = new Compartment();
  /** @type {import("@codemirror/lint").Diagnostic[]} */
  #problems = [];
  #shown = "";

  /**
   * @param {Element} parent
   * @param {Host} host
   */
  constructor(parent, host) {
    /** @param {"undo" | "redo"} request */
    const ask = (request) => () => (this.#view.plugin(this.#typist)?.travel(request), true);
    this.#typist = typist(host);
    const extensions = [
      keymap.of([
        { key: "Mod-z", run: ask("undo"), shift: ask("redo") },
        { key: "Mod-y", run: ask("redo") },
        { key: "Mod-Enter", run: (view) => (view.plugin(this.#typist)?.finish(), true) },
        { key: "Tab", run: acceptFirstSuggestion },
        { key: "F8", run: nextDiagnostic },
        ...defaultKeymap,
      ]),
      EditorView.domEventHandlers({
        beforeinput: ({ inputType }) => inputType.startsWith("history") && ask(inputType === "historyUndo" ? "undo" : "redo")(),
      }),
      this.#typist,
      this.#label.of([]),
      language(host),
      lineNumbers(),
      highlightSpecialChars(),
      placeholder(PLACEHOLDER),
      EditorView.lineWrapping,
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  /**
   * @param {string} text
   * @param {Problem[]} problems
   * @param {string} label
   */
  show(text, problems, label) {
    const view = this.#view;
    const shown = JSON.stringify([problems, label]) + text;
    const typist = view.plugin(this.#typist);
    const changes = difference(view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    if (!typist || typist.composed || (typist.ahead && changes)) return;
    typist.ahead = false;
    if (changes) {
      // An undo takes the caret to what it changed. A replaced password leaves it where the typing goes on.
      const caret = typist.travelled ? { selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true } : {};
      view.dispatch({ changes, annotations: fromApp.of(true), ...caret });
      typist.travelled = false;
    } else if (shown === this.#shown) {
      return;
    }
    this.#shown = shown;
    this.#problems = problems.map(([number, from, to, message]) => {
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      return { from: Math.min(line.from + from, line.to), to: Math.min(line.from + to, line.to), message, severity: "error" };
    });
    const named = this.#label.reconfigure(EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }));
    view.dispatch(setDiagnostics(view.state, this.#problems), { effects: named });
  }

  /** @param {number} problem its place among those last shown */
  goTo(problem) {
    const { from, to } = this.#problems[problem];
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }
}

/**
 * No suggestion is chosen until it is asked for, so that Enter always ends the line.
 * @param {EditorView} view
 */
function acceptFirstSuggestion(view) {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/**
 * The one replacement that turns `old` into `text`, if they differ.
 * @param {string} old
 * @param {string} text
 */
function difference(old, text) {
  if (old === text) return null;
  const shorter = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}
