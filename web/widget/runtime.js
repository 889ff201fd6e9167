// The WebAssembly, fetched once for all the widgets of a page.
import * as glue from "warren:glue";

/** @type {Promise<typeof glue> | undefined} */
let loading;

export function loadRuntime() {
  // Bundlers find the file by this very form, so the build writes its name into it.
  loading ??= glue.default({ module_or_path: new URL(WASM_FILE, import.meta.url) }).then(
    () => glue,
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
