import { join } from "node:path";

export const WASM = "wasm32-unknown-unknown";

/** A path in Cargo's folder. @param {string[]} parts */
export const inTarget = (...parts) => join(process.env.CARGO_TARGET_DIR ?? "target", ...parts);
