// Starts the worker of web/src/jobs. A failure to load is thrown, so that the page hears of it.
const scope = /** @type {{importScripts: (address: string) => void}} */ (/** @type {unknown} */ (self));
scope.importScripts("worker.js");
/* global wasm_bindgen */
// @ts-expect-error worker.js declares it.
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(reportError);
