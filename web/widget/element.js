// <warren-playground>: when to load and when to run. docs/embedding.md describes it for its users.
import { openFonts } from "./fonts.js";
import { follow, linkedStep } from "./links.js";
import { fault, health, loadRuntime } from "./runtime.js";
import { Shell } from "./shell.js";
import { nothingYet } from "./stats.js";
import { publishOption, textOf } from "./text.js";

/**
 * @typedef {object} MessageEnd The `detail` of a `messageend` event.
 * @property {number} message
 * @property {number} time
 * @property {"acked" | "dropped" | "dead-lettered" | "returned"} fate
 * @property {string} [reason]
 * @property {string} [queue]
 * @property {string} [exchange]
 * @property {string} [producer]
 */

/** How many pixels from the viewport a widget starts to load. */
const NEAR = 400;
const SPEEDS = { least: 0.001, most: 1000 };

export class WarrenPlayground extends HTMLElement {
  static observedAttributes = ["src", "link", "height", "theme", "lang", "speed", "controls", "knobs", "app", "loop", "duration", "step", "steps"];

  #shell = new Shell(this);
  /** @type {import("warren:glue").Playground | undefined} */
  #core;
  #loading = false;
  /** The source that is open, or on its way. */
  #source = "";
  /** The first `src`, fetched alongside the WebAssembly. @type {{src: string, text: Promise<string | Error>} | undefined} */
  #prefetched;
  #visible = false;
  /** Whether it runs whenever it is on screen. Unknown until `autoplay` or a call decides. @type {boolean | undefined} */
  #wantsToPlay;
  #reportsEndings = false;
  #isListening = false;
  #hasConnected = false;
  #isAnnounced = false;
  /** What the page has been told of the story. */
  #told = { step: 0, isAtMoment: false, isAnswered: false };
  /** Calls made before it loaded. @type {(() => void)[]} */
  #waiting = [];
  /** Resolves `ready`, or rejects it with an error. @type {(error?: unknown) => void} */
  #settle = () => {};
  #ready = this.#promise();

  #onScreen = new IntersectionObserver((entries) => this.#see(entries[entries.length - 1].isIntersecting));
  #nearScreen = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#load(), {
    rootMargin: `${NEAR}px`,
  });
  #onText = new MutationObserver(() => (this.#core ? this.#open(this.#core) : this.#shell.showPoster()));
  #onFault = () => {
    if (!this.#core) return;
    this.#core = undefined;
    this.#fail("crashed", fault);
  };

  constructor() {
    super();
    this.#shell.onArrow((by) => this.#move(by));
  }

  /** Resolves once the scenario is shown. */
  get ready() {
    return this.#ready;
  }

  get paused() {
    return !(this.#wantsToPlay ?? this.hasAttribute("autoplay"));
  }

  /** The present step, from 1. It is 0 until the widget has loaded, and if it has no story. */
  get step() {
    return this.#core?.step ?? 0;
  }

  /** Frameworks set an attribute through the property of its name. */
  set step(step) {
    this.setAttribute("step", String(step));
  }

  get stepCount() {
    return this.#core?.stepCount ?? 0;
  }

  /** @param {number} step from 1. One past the last is the last. */
  goTo(step) {
    if (!(Number.isInteger(step) && step >= 1)) throw new RangeError("goTo takes the number of a step, from 1");
    this.#whenLoaded((core) => {
      if (!core.stepCount) return;
      core.goTo(Math.min(step, core.stepCount), true);
      this.#want(core.playing);
    });
  }

  next() {
    this.#move(1);
  }

  back() {
    this.#move(-1);
  }

  play() {
    this.#want(true);
  }

  pause() {
    this.#want(false);
  }

  reset() {
    this.#whenLoaded((core) => core.reset());
  }

  /** @param {number} milliseconds since the start of the run */
  seek(milliseconds) {
    if (!(Number.isFinite(milliseconds) && milliseconds >= 0)) throw new RangeError("seek takes milliseconds, zero or more");
    this.#whenLoaded((core) => core.seek(milliseconds));
  }

  /**
   * @param {string} exchange
   * @param {string} key
   * @param {Record<string, string | number | boolean | object | undefined>} options those of a `publish` line
   */
  publish(exchange, key = "", options = {}) {
    const inputs = Object.entries(options).flatMap(([name, value]) => publishOption(name, value));
    this.#whenLoaded((core) => {
      const problem = core.publish(String(exchange), String(key), inputs);
      if (problem) throw new Error(problem);
    });
  }

  /** @returns {import("./stats.js").Stats} */
  stats() {
    return this.#core ? JSON.parse(this.#core.stats()) : nothingYet();
  }

  /**
   * Following each message doubles the work, so it starts only when someone listens.
   * @param {string} type
   * @param {any} listener
   * @param {boolean | AddEventListenerOptions} [options]
   */
  addEventListener(type, listener, options) {
    super.addEventListener(type, listener, options);
    if (type !== "messageend" || this.#reportsEndings) return;
    this.#reportsEndings = true;
    this.#core?.endings();
  }

  connectedCallback() {
    health.addEventListener("fault", this.#onFault);
    if (fault) this.#onFault();
    this.#onText.observe(this, { childList: true, characterData: true, subtree: true });
    this.#onScreen.observe(this);
    this.#nearScreen.observe(this);
    // The observer would say the same, but only after the next frame.
    if (this.getAttribute("loading") === "eager" || (!this.#loading && isNearViewport(this))) this.#load();
    this.#shell.restyle();
    this.#shell.showPoster();
    if (this.#core) this.#open(this.#core);
    this.#render();
    if (!this.#hasConnected && linkedStep(location.hash)?.widget === this) follow(location.hash);
    this.#hasConnected = true;
  }

  disconnectedCallback() {
    health.removeEventListener("fault", this.#onFault);
    for (const observer of [this.#onText, this.#onScreen, this.#nearScreen]) observer.disconnect();
    this.#see(false);
    // Once unmounted, the WebAssembly holds nothing of the page, and is freed with this element.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#core?.unmount();
      this.#announce();
    });
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "height") this.#shell.resize();
    else if (name === "theme") this.#shell.restyle();
    else if (name === "step") this.#core && this.goTo(this.#stepAskedFor());
    else if (this.#core && ["src", "link", "steps"].includes(name)) this.#open(this.#core);
    else if (this.#core && ["speed", "loop", "duration"].includes(name)) this.#setOptions(this.#core);
    else this.#render();
  }

  /** @returns {Promise<void>} */
  #promise() {
    const promise = new Promise((resolve, reject) => (this.#settle = (error) => (error ? reject(error) : resolve(undefined))));
    // The failure shows in place, so a page need not handle it.
    promise.catch(() => {});
    return promise;
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      const [runtime, src] = [loadRuntime(), this.getAttribute("src")];
      if (src) this.#prefetched = { src, text: fetchText(src) };
      this.#prefetched?.text.then((text) => typeof text === "string" && this.#shell.showPoster(text));
      setTimeout(() => openFonts(this.#shell.frame));
      const core = new (await runtime).Playground();
      // The first source may change while it is fetched.
      while (!(await this.#open(core)));
    } catch (error) {
      this.#fail(fault ? "crashed" : "notLoaded", error);
    }
  }

  /**
   * @param {import("./shell.js").Failure} failure
   * @param {unknown} error
   */
  #fail(failure, error) {
    this.#shell.showFailure(failure, error);
    this.#settle(error);
    this.#emit("error", error);
  }

  #currentSource() {
    return JSON.stringify([this.getAttribute("src"), this.getAttribute("link"), textOf(this), this.getAttribute("steps") !== "none"]);
  }

  /**
   * @param {import("warren:glue").Playground} core
   * @returns {Promise<boolean>} false if the source changed meanwhile
   */
  async #open(core) {
    const source = this.#currentSource();
    if (source === this.#source) return true;
    this.#source = source;
    const [src, link, text, playsSteps] = JSON.parse(source);
    const prefetched = this.#prefetched?.src === src ? this.#prefetched?.text : undefined;
    this.#prefetched = undefined;
    const fetched = src ? await (prefetched ?? fetchText(src)) : undefined;
    if (source !== this.#currentSource()) return false;
    if (fetched instanceof Error) core.fail(src, fetched.message);
    else if (src || !link) core.open(fetched ?? text, playsSteps);
    else if (core.openLink(link, playsSteps)) this.#wantsToPlay ??= false;
    if (this.#core) this.#shell.resize();
    else this.#setOptions(core);
    this.#core = core;
    this.#told = { step: 0, isAtMoment: false, isAnswered: false };
    if (core.stepCount) {
      core.goTo(Math.min(this.#stepAskedFor(), core.stepCount), !this.paused);
      this.#wantsToPlay = core.playing;
    }
    if (this.#reportsEndings) core.endings();
    this.#render();
    this.#run();
    this.#waiting.splice(0).forEach((call) => queueMicrotask(call));
    this.#isAnnounced = false;
    // Outside the page there is no picture to wait for.
    if (!this.isConnected) queueMicrotask(() => this.#announce());
    return true;
  }

  /** Tells the page, once, that the scenario last opened is shown. */
  #announce() {
    if (this.#isAnnounced || !this.#core) return;
    this.#isAnnounced = true;
    this.#settle();
    const problem = this.#core.problem();
    if (problem) this.#emit("error", new Error(problem));
    this.#emit("ready");
    this.#tellOfStory();
  }

  #render() {
    if (!this.#core || !this.isConnected) return;
    const option = (/** @type {string} */ name) => this.getAttribute(name) ?? "";
    const app = appAddress(this.getAttribute("app"));
    this.#shell.goLive();
    const changed = (/** @type {boolean} */ isShown) => (isShown ? queueMicrotask(() => this.#announce()) : this.#hear());
    this.#core.render(this.#shell.frame, changed, this.#shell.language, option("controls"), option("knobs"), app);
  }

  /** @param {import("warren:glue").Playground} core */
  #setOptions(core) {
    const asked = parseFloat(this.getAttribute("speed") ?? "");
    const speed = asked > 0 ? Math.min(Math.max(asked, SPEEDS.least), SPEEDS.most) : 1;
    core.setOptions(speed, this.hasAttribute("loop"), this.getAttribute("duration") ?? "");
    this.#render();
  }

  #stepAskedFor() {
    return Math.max(parseInt(this.getAttribute("step") ?? "") || 1, 1);
  }

  /** @param {number} by */
  #move(by) {
    this.#whenLoaded(({ step, stepCount }) => step + by >= 1 && step + by <= stepCount && this.goTo(step + by));
  }

  /** @param {(core: import("warren:glue").Playground) => void} call */
  #whenLoaded(call) {
    if (this.#core) call(this.#core);
    else this.#waiting.push(() => this.#whenLoaded(call));
  }

  /** @param {boolean} visible */
  #see(visible) {
    this.#visible = visible;
    if (visible) this.#shell.restyle();
    this.#run();
  }

  /** @param {boolean} toPlay */
  #want(toPlay) {
    const changed = this.paused === toPlay;
    this.#wantsToPlay = toPlay;
    this.#run();
    if (changed) this.#emit(toPlay ? "play" : "pause");
  }

  #run() {
    const runs = this.#visible && !this.paused;
    if (this.#core && this.#core.playing !== runs) this.#core.playing = runs;
  }

  /** The player has moved, or its own buttons were used. It cannot be called until it has returned. */
  #hear() {
    if (this.#isListening) return;
    this.#isListening = true;
    queueMicrotask(() => {
      this.#isListening = false;
      if (!this.#core) return;
      if (this.#visible || this.#core.playing) this.#want(this.#core.playing);
      this.#tellOfStory();
      if (!this.#reportsEndings) return;
      for (const ending of JSON.parse(this.#core.endings())) this.#emit("messageend", ending);
    });
  }

  #tellOfStory() {
    if (!this.#core?.step || !this.#isAnnounced) return;
    const [{ step, isAtMoment, isRight }, told] = [this.#core, this.#told];
    const isNew = step !== told.step;
    this.#told = { step, isAtMoment, isAnswered: isRight !== undefined };
    if (isNew) this.#emit("step", { step });
    if (isAtMoment && (isNew || !told.isAtMoment)) this.#emit("stepend", { step });
    if (isRight !== undefined && !isNew && !told.isAnswered) this.#emit("answer", { step, right: isRight });
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** @param {Element} element */
function isNearViewport(element) {
  const [box] = element.getClientRects();
  return box && box.bottom > -NEAR && box.top < innerHeight + NEAR && box.right > -NEAR && box.left < innerWidth + NEAR;
}

/** @param {string} address */
async function fetchText(address) {
  try {
    const response = await fetch(address);
    return response.ok ? await response.text() : new Error(`HTTP ${response.status}`);
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

/** @param {string | null} attribute */
function appAddress(attribute) {
  if (attribute === null) return IS_BESIDE_APP ? import.meta.url.replace(/[^/?]*(\?.*)?$/, "") : undefined;
  const address = attribute && URL.canParse(attribute, document.baseURI) ? new URL(attribute, document.baseURI) : undefined;
  return address?.protocol.startsWith("http") ? address.href.split("#")[0] : undefined;
}
