// Builds widget.js and its files for the site, and sets a copy aside for the npm package.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { shrink, writeHashed } from "./shrink/index.mjs";
import { WASM, inTarget } from "./target.mjs";

const STYLES = ["theme", "base", "stage", "stage-edges", "stage-nodes", "stage-light", "controls", "explain", "journey", "widget"];

/** wasm-bindgen's script calls the module only through its variable `wasm`. */
const WRAP_EXPORTS = `
export function wrapExports(wrap) {
  wasm = Object.fromEntries(Object.entries(wasm).map(([name, it]) => [name, typeof it === "function" ? wrap(it) : it]));
}
`;

const work = inTarget("widget");
const [module, glue] = ["widget_bg.wasm", "widget.js"].map((name) => resolve(work, name));

/** @param {string} program @param {string[]} options */
const run = (program, ...options) => execFileSync(program, options, { stdio: "inherit" });

/**
 * Copying a struct with one instruction, not field by field, saves 3%, and leaving loops as they were written 1%.
 * LLVM has the first options from version 22.
 */
function sizeOptions() {
  const llvm = Number(/^LLVM version: (\d+)/m.exec(String(execFileSync("rustc", ["-vV"])))?.[1]);
  const copies = llvm >= 22 ? ["memcpy", "memmove", "memset"].map((call) => `max-store-${call}=1`) : [];
  return [...copies, "disable-lsr"].map((option) => `-Cllvm-args=--${option}`);
}

/**
 * @param {string} site
 * @param {string} profile Cargo's
 * @param {boolean} isRelease
 */
export function buildWidget(site, profile, isRelease) {
  const linked = inTarget(WASM, profile === "dev" ? "debug" : profile, "widget.wasm");
  run("cargo", "rustc", "--quiet", "--package", "warren-web", "--bin", "widget", "--target", WASM, "--profile", profile, "--", ...sizeOptions());
  rmSync(work, { recursive: true, force: true });
  run("wasm-bindgen", "--target", "web", "--no-demangle", "--omit-default-module-path", "--out-dir", work, linked);
  appendFileSync(glue, WRAP_EXPORTS);
  if (isRelease) shrink(linked, module, glue, { quietPanics: true });

  bundle(join(site, "widget.js"), true);
  for (const name of ["embed.html", "embed.js"]) copyFileSync(join("web/widget", name), join(site, name));
  bundle(join(work, "packaged/index.js"), false);
}

/** @param {string} outfile @param {boolean} isBesideApp */
function bundle(outfile, isBesideApp) {
  const folder = dirname(outfile);
  mkdirSync(folder, { recursive: true });
  const styles = STYLES.map((name) => readFileSync(`web/styles/${name}.css`, "utf8")).join("");
  const constants = Object.entries({
    WASM_FILE: writeHashed(folder, "widget", readFileSync(module)),
    STYLES: transformSync(styles, { loader: "css", minify: true }).code,
    IS_BESIDE_APP: isBesideApp,
  });
  buildSync({
    entryPoints: ["web/widget/index.js"],
    alias: { "warren:glue": glue },
    define: Object.fromEntries(constants.map(([name, value]) => [name, JSON.stringify(value)])),
    bundle: true,
    format: "esm",
    charset: "utf8",
    minify: true,
    outfile,
  });
}
