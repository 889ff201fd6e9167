// CodeMirror is fetched only when the Text tab first opens. The page names its file, since the build adds a hash.

/** A browser remembers that an import failed, so each new try needs an address of its own. */
let failures = 0;

/**
 * @param {Element} parent
 * @param {import("./editor.js").Host} host
 */
async function loadEditor(parent, host) {
  const source = /** @type {HTMLScriptElement} */ (document.getElementById("editor-source"));
  /** @type {typeof import("./editor.js")} */
  const { Editor } = await import(failures ? `${source.src}?retry=${failures}` : source.src).catch((error) => {
    failures++;
    throw error;
  });
  return new Editor(parent, host);
}

Object.assign(globalThis, { loadEditor });
