// What the CommonJS build uses in place of globals. Jest's jsdom environment hides or replaces Node's own.
import { pathToFileURL } from "node:url";

export { URL } from "node:url";
export { TextDecoder, TextEncoder } from "node:util";

/** Stands for `import.meta.url`. */
export const moduleUrl = pathToFileURL(__filename).href;
