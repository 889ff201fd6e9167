// The WebAssembly, fetched once for all the widgets of a page.
import * as glue from "warren:glue";

/** @type {Promise<typeof glue> | undefined} */
let loading;

/** What made the WebAssembly fail for good, if it has. @type {unknown} */
export let fault;
/** Says `fault` when it does. */
export const health = new EventTarget();

export function loadRuntime() {
  if (fault) return Promise.reject(fault);
  // Bundlers find the file by this very form, so the build writes its name into it.
  loading ??= glue.default({ module_or_path: new URL(WASM_FILE, import.meta.url) }).then(
    () => {
      glue.wrapExports(guarded);
      return glue;
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/**
 * A panic, or anything else thrown through Rust, leaves its state half changed. So none of it runs again.
 * @param {Function} exported
 */
function guarded(exported) {
  return (/** @type {unknown[]} */ ...values) => {
    if (fault) throw fault;
    try {
      return exported(...values);
    } catch (error) {
      fault = error;
      health.dispatchEvent(new Event("fault"));
      throw error;
    }
  };
}
