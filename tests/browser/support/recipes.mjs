// The examples of docs/embedding.md, and the strictest policy that a built site can have.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The code blocks under a heading. */
export function examples(heading) {
  const [, rest] = readFileSync("docs/embedding.md", "utf8").split(`# ${heading}\n`);
  return [...rest.split(/^##/m)[0].matchAll(/^(`{3,})\w+\n([^]*?)^\1$/gm)].map(([, , code]) => code);
}

export const POSTER = '<svg xmlns="http://www.w3.org/2000/svg" width="680" height="170"><rect width="680" height="170" fill="teal"/></svg>';

/** The style element that VitePress's dark switch adds for a moment. */
const VITEPRESS_SWITCH = "'sha256-skqujXORqzxt1aE0NNXxujEanPTX6raoqSscTV/Ww/Y='";

/** Gives each page a policy that allows only the site's files, the inline code that its generator wrote, and WebAssembly. */
export function addStrictPolicy(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"));
  const texts = pages.map((name) => readFileSync(join(folder, name), "utf8"));
  const hashes = (pattern) => {
    const codes = new Set([...texts.join("").matchAll(pattern)].map((found) => found[1] ?? found[2]));
    return [...codes].map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`).join(" ");
  };
  const policy = [
    "default-src 'self'",
    "img-src 'self' data:",
    `script-src 'self' 'wasm-unsafe-eval' ${hashes(/<script[^>]*>([^]*?)<\/script>/g)}`,
    `style-src 'self' 'unsafe-hashes' ${VITEPRESS_SWITCH} ${hashes(/<style[^>]*>([^]*?)<\/style>| style="([^"]*)"/g)}`,
  ].join("; ");
  const meta = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,">`;
  pages.forEach((name, index) => writeFileSync(join(folder, name), texts[index].replace("<head>", `$&${meta}`)));
}
