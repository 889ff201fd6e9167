// The author's picture, which stands in for a widget until it is live.

/** The least share of the height that the live picture asks for, with which it will make do. */
const LEAST_SHARE = 0.6;
/** A page's scroll bar may come and go without the page having changed its width. */
const SCROLL_BAR = 20;
/** What needs more room than a poster has kept. */
const CRAMPED = ".stage:not(.at-rest), aside, form.fields, .mistakes, samp";

/** @param {Element} host */
export function posterOf(host) {
  return [...host.children].find((child) => child.matches("img, svg, :has(img, svg)"));
}

/**
 * A slot for the poster, with about as much room around it as the live widget's captions and controls will take.
 * @param {string} text the scenario, if the element holds it
 */
export function posterView(text) {
  const [view, captions, slot] = ["div", "div", "slot"].map((name) => document.createElement(name));
  const longest = (/** @type {RegExp} */ line) => [...text.matchAll(line)].reduce((most, [, next]) => (next.length > most.length ? next : most), "");
  const caption = longest(/^\s*(?:at \S+ )?(?:step|predict|task) [^"\n]*"(.+)"/gim) + longest(/^\s*because "(.+)"/gim);
  view.className = "poster";
  view.append(captions, slot);
  if (caption) captions.dataset.text = caption;
  captions.classList.toggle("has-controls", /^\s*(predict|task) | knobs=/im.test(text));
  return { view, slot: /** @type {HTMLSlotElement} */ (slot) };
}

/**
 * Calls `release` once the live widget no longer suits the box that its poster had.
 * @param {HTMLElement} frame
 * @param {() => void} release
 * @returns {() => void} what stops the watch, and releases it at once
 */
export function whenOutgrown(frame, release) {
  const width = frame.offsetWidth;
  const end = () => {
    changes.disconnect();
    sizes.disconnect();
    release();
  };
  const check = () => {
    const surface = /** @type {HTMLElement | null} */ (frame.querySelector(".stage-surface"));
    const isSqueezed = surface && surface.offsetHeight < LEAST_SHARE * parseFloat(surface.style.getPropertyValue("--picture-height"));
    if (isSqueezed || Math.abs(frame.offsetWidth - width) > SCROLL_BAR || frame.querySelector(CRAMPED)) end();
  };
  const changes = new MutationObserver(check);
  // A change of size within the observer's own call would be reported as an error.
  const sizes = new ResizeObserver(() => setTimeout(check));
  changes.observe(frame, { subtree: true, childList: true, attributeFilter: ["class", "style"] });
  sizes.observe(frame);
  return end;
}
