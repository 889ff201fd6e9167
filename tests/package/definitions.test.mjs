import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { loadEngine } from "../oracle/engine.mjs";

const { Simulation, exportDefinitions, importDefinitions } = await loadEngine(
  fileURLToPath(new URL("../../pkg", import.meta.url)),
);
const file = readFileSync(new URL("../../crate/tests/definitions/whole-broker.json", import.meta.url), "utf8");

test("an imported file plays, and exports again without its secrets", () => {
  const { scenario, notes } = importDefinitions(file);
  const simulation = new Simulation(`${scenario}at 0s publish orders key=order.eu.paid`);
  simulation.advance(1);
  assert.equal(simulation.stats().queues.billing.ready, 1);
  assert.ok(notes.some((note) => note.includes("x-jms-topic")));

  const exported = exportDefinitions(scenario);
  const exchanges = (text) => JSON.parse(text).exchanges.sort((a, b) => a.name.localeCompare(b.name));
  assert.deepEqual(exchanges(exported), exchanges(file));
  assert.doesNotMatch(scenario + notes + exported, /canary/);
});

test("failures are errors that say where", () => {
  assert.throws(() => importDefinitions('{\n"queues": [1,]}'), { name: "Error", line: 2, message: /trailing comma/ });
  assert.throws(() => importDefinitions({}), { name: "Error", message: /text of a file/ });
  assert.throws(() => exportDefinitions("queue a\nqueue b ttl=soon"), { name: "Error", line: 2 });
});
