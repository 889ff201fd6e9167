// Turns the fenced `warren` blocks of a Markdown site into widgets.
// React and Vue break if their elements are replaced, so a block is only hidden, and its widget stands before it.

const BLOCKS = "pre > code.language-warren, :is(.language-warren, pre.warren, pre[lang=warren]) code";
/** A first line such as `// widget: height=300 knobs="worker.prefetch"`. */
const OPTIONS = /^\s*\/\/ *widget:(.*)\n/;
const ATTRIBUTES = "app autoplay controls duration height id knobs lang loading loop speed step steps theme".split(" ");

/** Each block that has a widget, with the text that this was made from. @type {Map<HTMLElement, {widget: Element, text: string}>} */
const converted = new Map();

/** @param {Element} code */
function textOf(code) {
  // Docusaurus's highlighter ends its lines with `<br>`.
  const lines = [...code.querySelectorAll(".token-line")];
  return lines.length ? lines.map((line) => `${line.textContent?.replace("\n", "")}\n`).join("") : (code.textContent ?? "");
}

/** @param {string} text */
function widgetFor(text) {
  const widget = document.createElement("warren-playground");
  widget.textContent = text.replace(OPTIONS, "");
  widget.toggleAttribute("autoplay", true);
  for (const [, name, quoted, bare] of (OPTIONS.exec(text)?.[1] ?? "").matchAll(/(\w+)(?:="([^"]*)"|=(\S*))?/g)) {
    if (name === "paused") widget.removeAttribute("autoplay");
    else if (ATTRIBUTES.includes(name)) widget.setAttribute(name, quoted ?? bare ?? "");
  }
  return widget;
}

/**
 * A block that its author has hidden, behind a picture, gives its widget that picture as a poster.
 * @param {HTMLElement} block
 * @returns {{replaced: HTMLElement, poster?: Node}}
 */
function placeOf(block) {
  const wrapper = block.parentElement?.matches("[hidden]") && block.parentElement.children.length === 1 ? block.parentElement : undefined;
  const picture = wrapper?.previousElementSibling;
  const image = picture?.matches("img, picture") ? picture : picture?.querySelector("picture, img");
  if (!image || picture?.textContent?.trim()) return { replaced: block };
  return { replaced: /** @type {HTMLElement} */ (picture), poster: image.cloneNode(true) };
}

/** @param {Element} code */
function convert(code) {
  const block = /** @type {HTMLElement | null} */ (code.closest("div.language-warren") ?? code.closest("pre"));
  const text = textOf(code);
  if (!block || converted.get(block)?.text === text) return;
  const [widget, { replaced, poster }] = [widgetFor(text), placeOf(block)];
  converted.get(block)?.widget.remove();
  converted.set(block, { widget, text });
  if (poster) widget.append(poster);
  replaced.style.setProperty("display", "none", "important");
  replaced.before(widget);
}

function convertAll() {
  for (const [block, { widget }] of converted) {
    if (block.isConnected) continue;
    widget.remove();
    converted.delete(block);
  }
  document.querySelectorAll(BLOCKS).forEach(convert);
}

const changes = new MutationObserver(convertAll);

/** Converts the page's blocks, and those that its navigation brings in later. */
export function convertFences() {
  convertAll();
  changes.observe(document, { childList: true, subtree: true });
}
