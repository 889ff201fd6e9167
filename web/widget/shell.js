// A widget's shadow root.
import { pageScheme } from "./scheme.js";
import { sheets } from "./styles.js";

const NOT_LOADED = { en: "The playground could not be loaded.", zh: "演练场加载失败。" };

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
    root.adoptedStyleSheets = [...sheets, this.#size];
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
   * @param {string} text
   */
  showFailure(text) {
    const [said, source] = [document.createElement("p"), document.createElement("pre")];
    said.role = "alert";
    said.textContent = NOT_LOADED[/^zh\b/i.test(this.language) ? "zh" : "en"];
    source.textContent = text;
    this.frame.replaceChildren(said, source);
  }
}
