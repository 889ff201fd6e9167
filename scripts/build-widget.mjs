// Trunk's last step: builds widget.js and its files for the site, and sets a copy aside for the npm package.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { WASM, inTarget } from "./target.mjs";

const SHARED_STYLES = ["crate/src/drawing/theme.css", "crate/src/drawing/picture.css"];
const STYLES = ["base", "stage", "stage-edges", "stage-nodes", "stage-light", "controls", "explain", "journey", "story", "widget", "widget-story"];

/** wasm-opt accepts only the WebAssembly features that it is told of, and these are Rust's defaults with SIMD. */
const FEATURES = ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"];

/** wasm-bindgen's script calls the module only through its variable `wasm`. */
const WRAP_EXPORTS = `
export function wrapExports(wrap) {
  wasm = Object.fromEntries(Object.entries(wasm).map(([name, it]) => [name, typeof it === "function" ? wrap(it) : it]));
}
`;

const { TRUNK_STAGING_DIR: site = "dist", TRUNK_PROFILE, WARREN_SKIP_WIDGET } = process.env;
const isRelease = TRUNK_PROFILE === "release";
const work = inTarget("widget");
const [module, glue] = ["widget_bg.wasm", "widget.js"].map((name) => resolve(work, name));

/** @param {string} program @param {string[]} options */
const run = (program, ...options) => execFileSync(program, options, { stdio: "inherit" });

function compile() {
  const [profile, folder] = isRelease ? ["site", "site"] : ["dev", "debug"];
  run("cargo", "build", "--quiet", "--package", "warren-web", "--bin", "widget", "--target", WASM, "--profile", profile);
  rmSync(work, { recursive: true, force: true });
  run("wasm-bindgen", "--target", "web", "--omit-default-module-path", "--out-dir", work, inTarget(WASM, folder, "widget.wasm"));
  appendFileSync(glue, WRAP_EXPORTS);
  // In order of name, like functions stand together, and so compress better.
  // Small functions compress better too, and a browser compiles only those that are called.
  const passes = ["-Oz", "--reorder-functions-by-name", "--one-caller-inline-max-function-size=0"];
  if (isRelease) run("wasm-opt", ...passes, ...FEATURES.map((feature) => `--enable-${feature}`), module, "-o", module);
}

/**
 * Names the module by its content, so that a cached script never meets another build's. Returns its relative address.
 * @param {string} folder
 */
function copyModule(folder) {
  const bytes = readFileSync(module);
  const name = `widget-${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.wasm`;
  writeFileSync(join(folder, name), bytes);
  return `./${name}`;
}

/** @param {string} outfile @param {boolean} isBesideApp */
function bundle(outfile, isBesideApp) {
  const folder = dirname(outfile);
  mkdirSync(folder, { recursive: true });
  const styles = [...SHARED_STYLES, ...STYLES.map((name) => `web/styles/${name}.css`)].map((path) => readFileSync(path, "utf8")).join("");
  const constants = Object.entries({
    WASM_FILE: copyModule(folder),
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

if (!WARREN_SKIP_WIDGET) {
  compile();
  bundle(join(site, "widget.js"), true);
  writeFileSync(join(site, "embed.html"), readFileSync("web/widget/embed.html", "utf8").replace("WASM_FILE", copyModule(site)));
  copyFileSync("web/widget/embed.js", join(site, "embed.js"));
  bundle(join(work, "packaged/index.js"), false);
}
