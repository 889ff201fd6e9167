// CodeMirror is fetched only when the Text tab first opens. The page names its file, since the build adds a hash.

/**
 * @param {Element} parent
 * @param {import("./editor.js").Host} host
 */
async function loadEditor(parent, host) {
  const source = /** @type {HTMLScriptElement} */ (document.getElementById("editor-source"));
  /** @type {typeof import("./editor.js")} */
  const { Editor } = await import(source.src);
  return new Editor(parent, host);
}

Object.assign(globalThis, { loadEditor });
