// What the benchmarks share: seeded inputs and median times.
import { spawnSync } from "node:child_process";

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Returns `below(n)`, which draws a whole number under `n`. */
export function dice(seed) {
  let state = seed;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export function timed(work) {
  const start = performance.now();
  return { answer: work(), ms: performance.now() - start };
}

/** As `timed`, in the process's CPU time, which other work on the machine disturbs less. */
export function timedOnCpu(work) {
  const start = process.cpuUsage();
  const answer = work();
  const { user, system } = process.cpuUsage(start);
  return { answer, ms: (user + system) / 1000 };
}

// Node cannot read a child's resource usage, and Python can.
const MEASURE = `
import json, os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
output = child.stdout.read()
# The usage of all children would include those of a launcher of Python, such as pyenv's.
_, status, usage = os.wait4(child.pid, 0)
seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps(dict(status=os.waitstatus_to_exitcode(status), seconds=seconds, bytes=peak, output=output[:65536].decode(errors="replace"))))`;

/** Runs a program, and gives its exit `status`, CPU `seconds`, peak resident `bytes` and the start of its `output`. */
export const measureProcess = (program, words, input = "") =>
  JSON.parse(spawnSync("python3", ["-c", MEASURE, program, ...words], { input }).stdout);

export function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
