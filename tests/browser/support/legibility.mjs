// What makes a picture hard to read, measured on the text that the browser has drawn.

/**
 * Runs in the page, on a widget, the app's stage or an SVG file.
 * @returns {string[]} each text that is under 11 px, cut off, outside its card, or over other text
 */
export function faultsOf(element, mustBeWhole = true) {
  const root = element.shadowRoot ?? element;
  const surface = root.querySelector(".stage-surface") ?? root;
  const view = surface.getBoundingClientRect();
  const holds = (outer, inner) =>
    inner.left >= outer.left - 0.5 && inner.right <= outer.right + 0.5 && inner.top >= outer.top - 0.5 && inner.bottom <= outer.bottom + 0.5;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.5 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.5;
  const isDrawn = (part) => part.getBoundingClientRect().width > 0;
  const texts = [...surface.querySelectorAll("text:not(.messages *)")]
    .map((text) => ({ text, said: text.textContent.trim(), box: text.getBoundingClientRect() }))
    .filter(({ said, box }) => said && box.width > 0);
  const faults = texts.flatMap(({ text, said, box }, index) => {
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    const backing = [...(text.closest("[data-tag], .tally, .growth")?.querySelectorAll("path") ?? [])].find(isDrawn) ?? text.closest("[data-node]")?.querySelector(".card");
    const room = backing?.getBoundingClientRect();
    return [
      size < 11 && `"${said}" is ${size.toFixed(1)} px`,
      mustBeWhole && !holds(view, box) && `"${said}" is cut off`,
      room && (box.left < room.left || box.right > room.right) && `"${said}" spills`,
      ...texts.slice(0, index).map((other) => overlap(box, other.box) && `"${said}" is over "${other.said}"`),
    ];
  });
  // An animated SVG has a node once for each of its states, and shows one of them.
  const nodes = [...root.querySelectorAll(".node")].filter((node) => !node.closest("[display]") || isDrawn(node));
  const cut = nodes.filter((node) => mustBeWhole && !holds(view, node.querySelector(".card").getBoundingClientRect()));
  return [...faults.filter(Boolean), ...cut.map((node) => `${node.dataset.node} is cut off`)];
}
