// These functions run in the browser: their text is added to a module's script, so each stands alone.

/**
 * Undoes `pack` in streams.mjs.
 * @param {Response} response
 */
export async function unpack(response) {
  const sections = WebAssembly.Module.customSections(await WebAssembly.compile(await response.arrayBuffer()), "");
  const [legend, head, tail, ...streams] = sections.map((section) => new Uint8Array(section));
  /** @type {{literal: number, end: number, size: number, steps: number[][]}} */
  const { literal, end, size, steps } = JSON.parse(new TextDecoder().decode(legend));
  const [module, [tokens], next, last] = [new Uint8Array(size), streams, streams.map(() => 0), streams.map(() => 0)];
  let start = head.length + 3;
  for (let index = 0, at = start; index < tokens.length; ) {
    const token = tokens[index++];
    if (token === literal) module[at++] = tokens[index++];
    if (token === end) {
      module[at++] = 0x0b;
      const length = at - start;
      module.set([length | 128, (length >> 7) | 128, length >> 14], start - 3);
      start = at += 3;
    }
    for (const step of steps[token]) {
      if (step < 256) {
        module[at++] = step;
        continue;
      }
      const stream = step & 255;
      let from = step < 512 ? (last[stream] = next[stream]) : last[stream];
      while ((module[at++] = streams[stream][from++]) > 127);
      next[stream] = from;
    }
  }
  module.set(head);
  module.set(tail, start - 3);
  return module;
}

/**
 * What web/src/later.rs calls to add the second half of a split module.
 * @param {URL} address
 * @param {(response: Response, imports: WebAssembly.Imports) => Promise<unknown>} instantiate
 * @returns {(primary: WebAssembly.Exports) => Promise<unknown>}
 */
export function loader(address, instantiate) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return (primary) =>
    (loading ??= fetch(address)
      .then((response) => instantiate(response, { primary }))
      .catch((error) => {
        loading = undefined;
        throw error;
      }));
}
