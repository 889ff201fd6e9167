// Times the command line beside SimPy on one queue: node simpy.mjs [SECONDS]
// `WARREN_PYTHON` names a Python that has SimPy, or else one is installed.
// Exits 1 if the latencies differ or the ratio is under its target.
import { execFileSync } from "node:child_process";
import { measureProcess, median, printHead, printRow, times } from "./timing.mjs";

const [RATE, CONSUMERS, WORK_SECONDS, TARGET] = [2000, 48, 0.02, 25];
const seconds = Number(process.argv[2] ?? 300);
const scenario = `queue q
producer p -> "" key=q rate=${RATE}/s timing=poisson
consumer c <- q instances=${CONSUMERS} prefetch=1 work=${WORK_SECONDS}s spread=exponential`;
const model = ["tests/bench/simpy_queue.py", ...[RATE, CONSUMERS, WORK_SECONDS, seconds].map(String)];
const findPython = '. scripts/tools.sh && need_simpy >&2 && printf %s "$WARREN_PYTHON"';
const python = execFileSync("bash", ["-c", findPython], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const rounds = times(3, () => [
  measureProcess(python, model),
  measureProcess("target/release/warren", ["run", "--for", `${seconds}s`, "--json"], scenario),
]);
const [peerTime, ourTime] = [0, 1].map((side) => median(rounds.map((round) => round[side].seconds)));
const [peer, report] = rounds[0].map((run) => JSON.parse(run.output));
const ours = report.stats.queues.q.latency;
const agree = ["mean", "p99"].every((name) => Math.abs(ours[name] / peer[name] - 1) < 0.05);
if (!agree || peerTime < TARGET * ourTime) process.exitCode = 1;

const shown = (time, { mean, p99 }) => `${time.toFixed(2)} s; mean ${mean.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`;
printHead("Work", "SimPy", "Warren", "Ratio", "Target");
printRow(
  `${(RATE * seconds).toLocaleString("en")} messages through ${CONSUMERS} consumers`,
  shown(peerTime, peer),
  shown(ourTime, ours),
  agree ? `${(peerTime / ourTime).toFixed(1)}×` : "ANSWERS DIFFER",
  `${TARGET}×`,
);
