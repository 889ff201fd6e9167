// Completes wasm-pack's pkg/ as the npm package, with the widget that build-widget.mjs has set aside.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { inTarget } from "./target.mjs";

/** @param {string} folder */
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

writeFileSync("pkg/package.json", JSON.stringify({ ...manifest("npm"), version: manifest("pkg").version }, null, 2));
for (const name of ["node.js", "cli.js"]) copyFileSync(join("npm", name), join("pkg", name));

// For `require`, and so for Jest, with or without jsdom.
buildSync({
  entryPoints: ["pkg/node.js"],
  outfile: "pkg/node.cjs",
  bundle: true,
  platform: "node",
  format: "cjs",
  inject: ["npm/node-globals.js"],
  define: { "import.meta.url": "moduleUrl" },
});

// The classes have `Symbol.dispose`, which the default libraries of older targets lack.
const DISPOSABLE = '/// <reference lib="esnext.disposable" />\n';
const types = DISPOSABLE + readFileSync("pkg/warren.d.ts", "utf8").replace(DISPOSABLE, "");
for (const name of ["warren.d.ts", "node.d.cts"]) writeFileSync(join("pkg", name), types);

// The manual goes along, so that the README's links work where the package is installed.
rmSync("pkg/docs", { recursive: true, force: true });
cpSync("docs", "pkg/docs", { recursive: true });
writeFileSync("pkg/README.md", readFileSync("docs/javascript.md", "utf8").replace(/\]\((?=[\w-]+\.md)/g, "](docs/"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(licence, join("pkg", licence));

rmSync("pkg/widget", { recursive: true, force: true });
cpSync(inTarget("widget/packaged"), "pkg/widget", { recursive: true });
const options = "--allowJs --declaration --emitDeclarationOnly --strict --skipLibCheck --module nodenext --outDir pkg/widget";
execFileSync("npx", ["tsc", ...options.split(" "), "--rootDir", "web/widget", "web/widget/index.js", "web/widget/build.d.ts"], { stdio: "inherit" });
appendFileSync(
  "pkg/widget/index.d.ts",
  'declare global {\n    interface HTMLElementTagNameMap { "warren-playground": WarrenPlayground }\n}\n',
);
