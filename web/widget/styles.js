// Constructed sheets, which a strict Content Security Policy allows. All the widgets of a page share them.

export const sheets = [new CSSStyleSheet(), new CSSStyleSheet()];
const [first, later] = sheets;
first.replaceSync(STYLES);

/** Called from the WebAssembly. @param {string} styles */
export function setLaterStyles(styles) {
  if (later.cssRules.length === 0) later.replaceSync(styles);
}
