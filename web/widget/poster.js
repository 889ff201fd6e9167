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
 * Puts the poster in `frame`, with about as much room as the live widget's picture, captions and controls will take.
 * @param {HTMLElement} frame
 * @param {Element} poster
 * @param {string} text the scenario, if it is known
 */
export function appendPoster(frame, poster, text) {
  const [view, captions, slot] = ["div", "div", "slot"].map((name) => document.createElement(name));
  const longest = (/** @type {RegExp} */ line) => [...text.matchAll(line)].reduce((most, [, next]) => (next.length > most.length ? next : most), "");
  const caption = longest(/^\s*(?:at \S+ )?(?:step|predict|task) [^"\n]*"(.+)"/gim) + longest(/^\s*because "(.+)"/gim);
  view.className = "poster";
  view.append(captions, slot);
  if (caption) captions.dataset.text = caption;
  captions.classList.toggle("has-controls", /^\s*(predict|task) | knobs=/im.test(text));
  frame.append(view);
  /** @type {HTMLSlotElement} */ (slot).assign(poster);
  const image = poster instanceof HTMLImageElement ? poster : poster.querySelector("img");
  if (!image) return;
  // The widget's style sheet cannot reach an image inside a link, a paragraph or a `picture`.
  Object.assign(image.style, { maxWidth: "100%", maxHeight: "100%", objectFit: "contain" });
  noteSize(image, slot);
  image.addEventListener("load", () => noteSize(image, slot));
}

/**
 * Tells the style sheet the size that an image is meant to have, in the widget's `--rem`, by which the live picture scales.
 * @param {HTMLImageElement} image
 * @param {HTMLElement} slot
 */
function noteSize(image, slot) {
  const given = (/** @type {string} */ name) => (image.closest("picture") ? 0 : Number(image.getAttribute(name)));
  const width = given("width") || image.naturalWidth;
  const height = given("height") || (width * image.naturalHeight) / image.naturalWidth;
  if (!height) return;
  slot.style.setProperty("--poster-width", `calc(${width / 16} * var(--rem))`);
  slot.style.setProperty("--poster-height", `calc(${height / 16} * var(--rem))`);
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
