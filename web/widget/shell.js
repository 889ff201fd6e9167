// A widget's shadow root.
import { pageScheme } from "./scheme.js";

/** A constructed sheet, which a strict Content Security Policy allows. All the widgets of a page share it. */
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);

const FAILURES = {
  notLoaded: { en: "The playground could not be loaded.", zh: "演练场加载失败。" },
  crashed: { en: "The playground has stopped through a fault in Warren. Reload the page.", zh: "演练场因 Warren 自身的故障而停止，请刷新页面。" },
};
/** @typedef {keyof FAILURES} Failure */

export class Shell {
  /** Where Yew renders. */
  frame = document.createElement("div");
  #probe = document.createElement("i");
  #size = new CSSStyleSheet();
  #host;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#size.replaceSync(":host {}");
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet, this.#size];
    root.append(this.#probe, this.frame);
    this.frame.className = "frame";
    this.#probe.className = "probe";
    this.#probe.addEventListener("transitionend", () => this.restyle());
    // Documentation sites take single keys as shortcuts, and cannot see that these go to a box in here.
    for (const type of ["keydown", "keypress", "keyup"]) {
      root.addEventListener(type, (event) => {
        if (event.target instanceof Element && event.target.matches("input, select, textarea")) event.stopPropagation();
      });
    }
  }

  get language() {
    return this.#host.closest("[lang]")?.getAttribute("lang") || navigator.language;
  }

  resize() {
    const height = this.#host.getAttribute("height") ?? "";
    const { style } = /** @type {CSSStyleRule} */ (this.#size.cssRules[0]);
    style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }

  restyle() {
    const theme = this.#host.getAttribute("theme");
    this.frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : pageScheme(this.#probe);
  }

  /**
   * Without the WebAssembly there are no phrases, and the text is the best picture to be had.
   * @param {Failure} failure
   * @param {unknown} error
   * @param {string} text
   */
  showFailure(failure, error, text) {
    const [said, cause, source] = ["p", "samp", "pre"].map((name) => document.createElement(name));
    said.role = "alert";
    said.textContent = FAILURES[failure][/^zh\b/i.test(this.language) ? "zh" : "en"];
    cause.textContent = error instanceof Error ? error.message : String(error);
    said.append(cause);
    source.textContent = text;
    this.frame.replaceChildren(said, source);
  }
}
