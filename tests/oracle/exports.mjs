// Runs each export against the real broker of broker.sh. It must build the topology that Warren shows,
// and test messages must reach the queues that `warren route` predicts.
//   node exports.mjs WARREN_BINARY
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { api, formats, path, predictedQueues, reachedQueues, warren } from "./export-formats.mjs";

const SCENARIO = path("../../crate/tests/definitions/awkward-names.warren");
const VHOSTS = ["export-a", "export-b"];

const FRONT = "it's $(echo hi) `x`";
const MESSAGES = [
  ["export-a", FRONT, "order.eu.paid"],
  ["export-a", FRONT, "order.paid"],
  ["export-a", FRONT, "a\nb'; exit 1 #"],
  ["export-a", FRONT, "report.daily", { format: "pdf" }],
  ["export-a", FRONT, "report.daily", { ratio: 0.5 }],
  ["export-a", FRONT, "report.daily", { whole: 2 }],
  ["export-b", "订单🐇", "键"],
  ["export-b", "订单🐇", "other"],
];

const clear = () => Promise.all(VHOSTS.map((vhost) => api("DELETE", `vhosts/${vhost}`)));

/** What the broker holds in the scenario's vhosts, as the text of a definitions file. */
async function builtDefinitions() {
  const whole = JSON.parse(await api("GET", "definitions"), keepFractions);
  const own = (section) => whole[section].filter(({ vhost }) => VHOSTS.includes(vhost));
  const file = Object.fromEntries(["policies", "parameters", "queues", "bindings"].map((key) => [key, own(key)]));
  file.vhosts = whole.vhosts
    .filter(({ name }) => VHOSTS.includes(name))
    .map(({ name, metadata }) => ({ name, metadata: { default_queue_type: metadata.default_queue_type } }));
  // The broker's own export leaves internal exchanges out.
  const listed = await Promise.all(VHOSTS.map((vhost) => api("GET", `exchanges/${vhost}?disable_stats=true`)));
  file.exchanges = listed
    .flatMap((text) => JSON.parse(text))
    .filter(({ name }) => name && !name.startsWith("amq."))
    .map(({ vhost, name, type, durable, auto_delete, internal, arguments: table }) => {
      return { vhost, name, type, durable, auto_delete, internal, arguments: table };
    });
  return JSON.stringify(file).replace('"FRACTION"', "2.0");
}

/** JavaScript cannot tell 2.0 from 2. The message with `whole: 2` shows that the broker has the former. */
const keepFractions = (key, value) => (key === "whole" && value === 2 ? "FRACTION" : value);

try {
  const scenario = readFileSync(SCENARIO, "utf8");
  for (const { format, load } of formats) {
    await clear();
    await load(scenario);
    const built = await builtDefinitions();
    const diff = spawnSync(warren, ["diff", SCENARIO, "-"], { input: built, encoding: "utf8" });
    assert.equal(diff.status, 0, `${format} built another topology:\n${diff.stdout}${diff.stderr}`);
    for (const message of MESSAGES) {
      const reached = await reachedQueues(JSON.parse(built).queues, message);
      assert.deepEqual(reached, predictedQueues(scenario, message), `${format}: ${JSON.stringify(message)}`);
    }
    console.log(`${format}: the same topology, and ${MESSAGES.length} messages went where predicted`);
  }
} finally {
  await clear();
}
