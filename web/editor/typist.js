// Tells the app of each change, each pause, and the moment at which a line is finished.
import { Annotation } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

/** @import { EditorView, ViewUpdate } from "@codemirror/view" */
/** @import { Host } from "./editor.js" */

const PAUSE_MILLISECONDS = 400;

/** Marks a change that the app made, and so knows of. */
export const fromApp = /** @type {import("@codemirror/state").AnnotationType<true>} */ (Annotation.define());

class Typist {
  /** The line that is being typed on. */
  line = 0;
  /** Whether an input method has changed the text and is not done. */
  composed = false;
  /** Whether the app has yet to show the last change. Anything else that it shows meanwhile is out of date. */
  ahead = false;
  /** Whether the next text that the app shows comes from an undo or a redo. */
  travelled = false;
  /** Whether the browser is about to insert several lines at once. */
  inserting = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /**
   * @param {EditorView} view
   * @param {Host} host
   */
  constructor(view, host) {
    this.view = view;
    this.host = host;
  }

  /** @param {ViewUpdate} update */
  update(update) {
    if (update.transactions.some((transaction) => transaction.annotation(fromApp))) {
      this.line = 0;
    } else if (update.docChanged && this.view.composing) {
      clearTimeout(this.timer);
      this.composed = true;
    } else if (update.docChanged) {
      this.typed();
      if (this.inserting || endsALine(update)) this.finish();
      this.inserting = false;
    } else if (update.selectionSet && this.line && this.line !== this.caretLine()) {
      this.finish();
    }
  }

  caretLine() {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  typed() {
    this.composed = false;
    this.ahead = true;
    this.travelled = false;
    this.line = this.caretLine();
    this.host("type", this.view.state.doc.toString());
    this.later(PAUSE_MILLISECONDS, () => this.host("pause", ""));
  }

  /** @param {"undo" | "redo"} request */
  travel(request) {
    this.ahead = false;
    this.travelled = true;
    this.host(request, "");
  }

  finish() {
    if (this.composed) this.typed();
    if (!this.line) return;
    clearTimeout(this.timer);
    this.line = 0;
    // The app may have replaced a password in what was typed, and may now show that.
    this.ahead = false;
    this.host("leave", "");
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  later(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  destroy() {
    clearTimeout(this.timer);
  }
}

/**
 * Enter at the end of a line, or a paste of several. Enter in the middle of `200` ends nothing.
 * @param {ViewUpdate} update
 */
function endsALine({ changes, state: { doc } }) {
  let ends = false;
  changes.iterChanges((_from, _to, _start, end, inserted) => {
    ends ||= inserted.lines > 1 && (inserted.toString().trim() !== "" || doc.lineAt(end).to === end);
  });
  return ends;
}

/** @param {Host} host */
export const typist = (host) =>
  ViewPlugin.define((view) => new Typist(view, host), {
    eventObservers: {
      beforeinput({ data }) {
        this.inserting = Boolean(data?.trim().includes("\n"));
      },
      compositionend() {
        // The last change may come just before this or just after.
        this.later(0, () => this.composed && this.typed());
      },
      blur(_, view) {
        // Looking something up in another window finishes nothing.
        if (view.root.activeElement !== view.contentDOM) this.finish();
        this.ahead = false;
      },
    },
  });
