// The npm package as others install it.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { chromium, expect } from "@playwright/test";
import { build } from "vite";
import { launchOptions } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/serve.mjs";
import { npmProject } from "./support/project.mjs";

const project = npmProject();
const SCENARIO = 'queue q\nproducer p -> "" key=q count=3';
const USE = `const simulation = new Simulation(${JSON.stringify(SCENARIO)}); simulation.advance(5000);`;

test("the package holds its licences and a manual", () => {
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE", "README.md"]) assert.ok(project.files.includes(name), name);
});

test("it runs a scenario in Node, with or without init", () => {
  for (const start of ["", "await init();"]) {
    project.write("run.js", `import init, { Simulation } from "warren"; ${start} ${USE} console.log(simulation.stats().queues.q.ready);`);
    assert.equal(project.run("node", "run.js").trim(), "3");
  }
});

test("its types accept right use and refuse wrong", () => {
  project.write(
    "typed.ts",
    `import { Broker, Simulation, check, diff, run, type Stats } from "warren";
    import "warren/widget";
    const stats: Stats = new Simulation("").stats();
    const widget = document.createElement("warren-playground");
    export const ready: number = stats.queues.q.ready + widget.stats().queues.q.ready;
    export const line: number | null = check("", { strict: true }).problems[0].subjects[0].line;
    export const reasons: string[] = [diff("", "").changes[0].subject, diff("", "").not_checked[0].reason];
    export const met: boolean = run("", { ms: 5 }).expectations[0].met;
    export const queues: string[] = new Broker("").route("", "q", {}, "eu");
    // @ts-expect-error
    check("", { strickt: true });
    // @ts-expect-error
    stats.nothing;
    // @ts-expect-error
    widget.seek("soon");`,
  );
  project.write("required.cts", 'import warren = require("warren"); export const passed: boolean = warren.check("").passed;');
  project.run(resolve("node_modules/.bin/tsc"), ..."--strict --noEmit --module nodenext --target es2022 typed.ts required.cts".split(" "));
});

test("it works in Jest with no configuration, with or without jsdom", () => {
  for (const environment of ["node", "jsdom"]) {
    project.write(
      `${environment}.test.cjs`,
      `/** @jest-environment ${environment === "node" ? "node" : resolve("node_modules/jest-environment-jsdom")} */
      const { Broker, Simulation, check } = require("warren");
      test("runs", () => {
        ${USE}
        expect(simulation.stats().queues.q.ready).toBe(3);
        expect(new Broker("queue 订单").route("", "订单")).toStrictEqual(["订单"]);
        expect(() => check("")).toThrow(Error);
        expect(typeof document).toBe("${environment === "node" ? "undefined" : "object"}");
      });`,
    );
  }
  assert.equal(JSON.parse(project.run(resolve("node_modules/.bin/jest"), "--runInBand", "--json")).numPassedTests, 2);
});

test("the engine and the widget run in a Vite app", async (context) => {
  project.write("index.html", `<script type="module" src="main.js"></script><warren-playground autoplay speed=10>${SCENARIO}</warren-playground>`);
  project.write("main.js", `import init, { Simulation } from "warren"; import "warren/widget";
    init().then(() => { ${USE} document.title = simulation.stats().queues.q.ready; });`);
  await build({ root: project.folder, base: "./", logLevel: "error" });
  const [site, browser] = [await serve(join(project.folder, "dist"), 0), await chromium.launch(launchOptions)];
  context.after(() => browser.close().then(site.close));
  const [page, patient] = [await browser.newPage(), expect.configure({ timeout: 60_000 })];
  await page.goto(site.url);
  await patient(page).toHaveTitle("3");
  await patient(page.locator("[data-count=ready]")).toHaveText("3");
  await page.getByRole("button", { name: "Explain" }).click();
  await patient(page.getByRole("button", { name: "Test a key" })).toBeVisible();
});
