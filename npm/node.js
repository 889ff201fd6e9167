// Node cannot fetch a file, and need not wait for one: here the engine is ready as soon as it is imported.
import { readFileSync } from "node:fs";
import { initSync } from "./warren.js";

initSync({ module: readFileSync(new URL("warren_bg.wasm", import.meta.url)) });

export * from "./warren.js";
export { default } from "./warren.js";
