// Colours and suggestions. Rust knows the language: this only asks, one line at a time.
import { autocompletion, startCompletion } from "@codemirror/autocomplete";
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @import { Host } from "./editor.js" */

/** Longer lines are left plain. */
const LONGEST_LINE = 4000;

/** @param {Host} host */
export function language(host) {
  return [
    EditorView.decorations.of((view) => colours(view, host)),
    autocompletion({ interactionDelay: 0, override: [(context) => suggestions(context, host)], icons: false, selectOnOpen: false }),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
  ];
}

/**
 * @param {EditorView} view
 * @param {Host} host
 */
function colours({ state: { doc }, viewport }, host) {
  /** @type {RangeSetBuilder<Decoration>} */
  const marks = new RangeSetBuilder();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const line = doc.line(number);
    let end = line.from;
    for (const [gap, length, role] of line.length > LONGEST_LINE ? [] : host("highlight", line.text)) {
      end += gap + length;
      marks.add(end - length, end, Decoration.mark({ class: `token-${role}` }));
    }
  }
  return marks.finish();
}

/**
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 * @param {Host} host
 */
function suggestions({ state, pos, explicit }, host) {
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  if (!explicit && typed.trim() === "") return null;
  /** @type {[number, string[][]]} */
  const [start, offered] = host("complete", typed);
  const options = offered.map(([label, detail, help], index) => ({
    label,
    detail,
    info: help || undefined,
    sortText: String(index).padStart(6, "0"),
    apply: label.endsWith("=") ? insertAndGoOn : undefined,
  }));
  return { from: line.from + start, options };
}

/**
 * After an option's name, its values are offered at once.
 * @param {EditorView} view
 * @param {{label: string}} option
 * @param {number} from
 * @param {number} to
 */
function insertAndGoOn(view, { label }, from, to) {
  view.dispatch({ changes: { from, to, insert: label }, selection: { anchor: from + label.length }, userEvent: "input.complete" });
  startCompletion(view);
}
