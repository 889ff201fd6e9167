// Runs every `js` and `warren` example of the README and the docs against the installed package.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "../oracle/engine.mjs";
import { npmProject } from "./support/project.mjs";

const engine = await loadEngine("pkg");
const project = npmProject();
const pages = [".", "docs"].flatMap((folder) => readdirSync(folder).filter((name) => name.endsWith(".md")).map((name) => `${folder}/${name}`));

/** A line such as `run.stats().acked; // 3` is a claim, if its comment is JSON. */
function withClaims(line) {
  const [, indent, expression, value] = /^(\s*)(?!const |let |import )(.+); \/\/ (.+)$/.exec(line) ?? [];
  try {
    JSON.parse(value);
    return `${indent}assert.deepEqual(${expression}, ${value});`;
  } catch {
    return line;
  }
}

function runScript(code) {
  // An example without imports may use the package's names as they are.
  const prelude = 'import assert from "node:assert/strict"; import * as warrenPackage from "warren"; Object.assign(globalThis, warrenPackage);';
  project.write("example.js", prelude + code.split("\n").map(withClaims).join("\n"));
  project.run("node", "example.js");
}

function runScenario(text) {
  const simulation = new engine.Simulation(text);
  simulation.advance(120_000);
  assert.equal(simulation.stats().time, 120_000);
}

const RUNNERS = {
  js: runScript,
  warren: runScenario,
  html: (code) => [...code.matchAll(/<warren-playground[^>]*>([^]*?)<\/warren-playground>/g)].forEach(([, text]) => runScenario(text.replace(/<(img|\/?pre)\b[^>]*>/g, ""))),
};

for (const page of pages) {
  const text = readFileSync(page, "utf8");
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(js|warren|html)\n([^]*?)^```/gm)) {
    if (language === "html" && !code.includes("<warren-playground")) continue;
    test(`${page}:${text.slice(0, index).split("\n").length}`, () => RUNNERS[language](code));
  }
}
