// What the benchmarks share: seeded inputs and median times.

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

export function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
