// Times the command line on large definitions files. `WARREN_OLD` names an older binary to measure beside it.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { estate } from "./inputs.mjs";
import { measureProcess, median, printHead, printRow, times } from "./timing.mjs";

const BINARY = "target/release/warren";
const older = process.env.WARREN_OLD;

/** The exit code, and the median CPU time and peak resident memory of `rounds` runs. */
function measure(binary, words, rounds) {
  const runs = times(rounds, () => measureProcess(binary, words));
  const [status, seconds, bytes] = ["status", "seconds", "bytes"].map((name) => median(runs.map((run) => run[name])));
  return { status, seconds, bytes };
}

const shown = ({ status, seconds, bytes }) => `${seconds.toFixed(1)} s, ${Math.round(bytes / 1e6)} MB, exit ${status}`;

const folder = mkdtempSync(join(tmpdir(), "warren-"));
const [before, after] = [join(folder, "before.json"), join(folder, "after.json")];
const COMMANDS = {
  check: { words: [before], status: 0 },
  diff: { words: [before, after], status: 1 },
  route: { words: [before, "service1.dead"], status: 0 },
  convert: { words: [before], status: 0 },
};

printHead("Command", "Queues", "CPU time and memory", ...(older ? ["The older binary", "Share of its time and memory"] : []));
for (const [queues, names, rounds, other] of [
  [50_000, ["check", "diff"], 3, older],
  [200_000, Object.keys(COMMANDS), 1, undefined],
]) {
  writeFileSync(before, estate(queues));
  writeFileSync(after, estate(queues, true));
  for (const name of names) {
    const words = [name, ...COMMANDS[name].words];
    const [now, then] = [measure(BINARY, words, rounds), other && measure(other, words, rounds)];
    const comparison = then ? [shown(then), `${(now.seconds / then.seconds).toFixed(2)}, ${(now.bytes / then.bytes).toFixed(2)}`] : [];
    printRow(`\`${name}\``, queues.toLocaleString("en"), shown(now), ...comparison);
    if (now.status !== COMMANDS[name].status) process.exitCode = 1;
  }
}
rmSync(folder, { recursive: true });
