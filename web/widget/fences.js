// Turns the fenced `warren` blocks of a Markdown site into widgets.

const BLOCKS = "pre > code.language-warren, :is(.language-warren, pre.warren, pre[lang=warren]) code";
/** A first line such as `// widget: height=300 knobs="worker.prefetch"`. */
const OPTIONS = /^\s*\/\/ *widget:(.*)\n/;
const ATTRIBUTES = ["app", "autoplay", "controls", "height", "knobs", "lang", "loading", "speed", "theme"];

/** @param {Element} code */
function convert(code) {
  const text = code.textContent ?? "";
  const widget = document.createElement("warren-playground");
  widget.textContent = text.replace(OPTIONS, "");
  widget.toggleAttribute("autoplay", true);
  for (const [, name, quoted, bare] of (OPTIONS.exec(text)?.[1] ?? "").matchAll(/(\w+)(?:="([^"]*)"|=(\S*))?/g)) {
    if (name === "paused") widget.removeAttribute("autoplay");
    else if (ATTRIBUTES.includes(name)) widget.setAttribute(name, quoted ?? bare ?? "");
  }
  (code.closest("div.language-warren") ?? code.closest("pre"))?.replaceWith(widget);
}

/** Converts the page's blocks, and those that its navigation brings in later. */
export function convertFences() {
  const convertAll = () => document.querySelectorAll(BLOCKS).forEach(convert);
  convertAll();
  new MutationObserver(convertAll).observe(document, { childList: true, subtree: true });
}
