// A widget's shadow root.
import { appendPoster, posterOf, whenOutgrown } from "./poster.js";
import { pageScheme } from "./scheme.js";
import { textOf } from "./text.js";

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
  /** Whether the frame is past its poster. */
  #isTaken = false;
  /** Gives up the poster's height. */
  #release = () => {};

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#size.replaceSync(":host {}");
    const root = host.attachShadow({ mode: "open", slotAssignment: "manual" });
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

  /** @param {(by: number) => void} move hears of the left and right arrow keys in a story's panel */
  onArrow(move) {
    this.frame.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
      if (!by || !isPlain || !(event.target instanceof Element && event.target.matches(".story :not(input, select)"))) return;
      event.preventDefault();
      event.stopPropagation();
      // The step's own controls are about to go, and would take the focus with them.
      if (!event.target.closest("header")) /** @type {HTMLElement | null} */ (this.frame.querySelector(".captions"))?.focus();
      move(by);
    });
  }

  get language() {
    return this.#host.closest("[lang]")?.getAttribute("lang") || navigator.language;
  }

  /**
   * Shows the author's picture, if there is one and the widget is not yet live.
   * @param {string} text the scenario
   */
  showPoster(text = textOf(this.#host)) {
    if (this.#isTaken) return;
    const poster = posterOf(this.#host);
    this.frame.replaceChildren();
    if (poster) appendPoster(this.frame, poster, this.#host.getAttribute("steps") === "none" ? "" : text);
  }

  /** Clears the frame for Yew. The widget keeps the height that it had with its poster, so that the page stays still. */
  goLive() {
    if (this.#isTaken) return;
    this.#isTaken = true;
    if (this.frame.firstChild && !this.#host.hasAttribute("height")) {
      this.#setHeight(String(this.#host.getBoundingClientRect().height));
      this.#release = whenOutgrown(this.frame, () => this.#setHeight(this.#host.getAttribute("height") ?? ""));
    }
    this.frame.replaceChildren();
  }

  /** Takes the height that the attribute gives, or else that of the content. */
  resize() {
    this.#release();
    this.#setHeight(this.#host.getAttribute("height") ?? "");
  }

  /** @param {string} height */
  #setHeight(height) {
    const { style } = /** @type {CSSStyleRule} */ (this.#size.cssRules[0]);
    style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }

  restyle() {
    const theme = this.#host.getAttribute("theme");
    // The probe's text has the size that the reader has chosen in the browser, whatever the page's `rem` is.
    const { fontSize } = getComputedStyle(this.#probe);
    this.frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : pageScheme(this.#probe);
    this.frame.style.setProperty("--browser-font-size", fontSize);
  }

  /**
   * Without the WebAssembly there are no phrases, and the poster or else the text is the best picture to be had.
   * @param {Failure} failure
   * @param {unknown} error
   */
  showFailure(failure, error) {
    const [said, cause, source] = ["p", "samp", "pre"].map((name) => document.createElement(name));
    said.role = "alert";
    said.textContent = FAILURES[failure][/^zh\b/i.test(this.language) ? "zh" : "en"];
    cause.textContent = error instanceof Error ? error.message : String(error);
    said.append(cause);
    source.textContent = textOf(this.#host);
    const poster = posterOf(this.#host);
    this.#isTaken = true;
    this.frame.replaceChildren(said);
    if (poster) appendPoster(this.frame, poster, "");
    else this.frame.append(source);
  }
}
