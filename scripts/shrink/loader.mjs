// Runs in the browser: its text is added to the script of a module that has been split.

/**
 * @param {URL} address
 * @returns {(primary: WebAssembly.Exports) => Promise<unknown>}
 */
export function loader(address) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return (primary) =>
    (loading ??= fetch(address)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.instantiate(bytes, { primary }))
      .catch((error) => {
        loading = undefined;
        throw error;
      }));
}
