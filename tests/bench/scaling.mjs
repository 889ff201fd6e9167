// Times each kind of work at a usual size and at ten times that: cost should grow no faster than the work.
import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/serve.mjs";
import { loadEngine } from "../oracle/engine.mjs";
import { definitions, mesh, services } from "./inputs.mjs";
import { median, printHead, printRow, timed, times } from "./timing.mjs";
import { host, timeToShow } from "./widgets.mjs";

const { Broker, Simulation, importDefinitions } = await loadEngine("pkg");

/** `prepare(size)` returns the work to time. */
function scale(name, size, prepare) {
  const [usual, large] = [size, size * 10].map((each) => {
    const work = prepare(each);
    return median(times(5, () => timed(work).ms));
  });
  printGrowth(name, size, usual, large);
}

function printGrowth(name, size, usual, large) {
  printRow(name, size.toLocaleString("en"), `${usual.toFixed(1)} ms`, `${large.toFixed(1)} ms`, `${(large / usual).toFixed(1)}×`);
}

const playing = (scenario) => (size) => {
  const text = scenario(size);
  return () => {
    const simulation = new Simulation(text);
    simulation.advance(3_600_000);
    simulation.free();
  };
};

const command = (verb, input) => (size) => {
  const text = input(size);
  return () => {
    const { status, stderr } = spawnSync("target/release/warren", [...verb, "-"], { input: text, maxBuffer: 1 << 28 });
    if (status !== 0 && status !== 1) throw new Error(`warren ${verb}: ${stderr}`);
  };
};

function headersRouting(bindings) {
  const broker = new Broker();
  for (let index = 0; index < bindings; index++) {
    const destination = `q${index % 1000}`;
    broker.apply({ op: "queue.declare", name: destination, durable: true });
    const rule = { tenant: `t${index}`, format: "pdf" };
    broker.apply({ op: "bind", source: "amq.headers", destination, destination_type: "queue", arguments: rule });
  }
  const headers = times(10_000, (index) => ({ format: "pdf", tenant: `t${(index * 7) % bindings}` }));
  return () => headers.forEach((each) => broker.route("amq.headers", "", each));
}

const backlog = (queue, options = "") =>
  playing(
    (count) => `queue q ${queue}
      producer p -> "" key=q rate=100000/s count=${count} ${options}
      consumer c <- q prefetch=100 start=1min`,
  );

const retrying = playing(
  (count) => `queue work dlx="" dlx-key=wait
    queue wait ttl=1s dlx="" dlx-key=work
    producer p -> "" key=work rate=1000/s count=${count}
    consumer c <- work prefetch=10 fail=75%`,
);

/** Layout is part of the page, so it is timed there, together with what comes before and after it. */
async function scaleLayout(name, size) {
  const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
  const page = await browser.newPage();
  await host(page, site, "<body></body>");
  const medians = [];
  for (const text of [mesh(size), mesh(size * 10)]) {
    const runs = [];
    while (runs.length < 5) runs.push(await timeToShow(page, text));
    medians.push(median(runs));
  }
  printGrowth(name, size, ...medians);
  await browser.close();
  site.close();
}

printHead("Work", "Usual size", "Time", "At ten times", "Growth");
scale("10,000 headers routings, by bindings", 1000, headersRouting);
scale("Dead-letter loop, three laps on average, by messages", 10_000, retrying);
scale("Classic backlog filled and drained, by messages", 100_000, backlog(""));
scale("Priority backlog, by messages", 100_000, backlog("max-priority=10", "priority={0=5, 4=3, 9=1}"));
scale("Quorum backlog, by messages", 100_000, backlog("quorum"));
scale("Parsing and declaring, by nodes", 1000, (nodes) => {
  const text = services(nodes);
  return () => new Simulation(text).free();
});
await scaleLayout("Reading, layout and drawing in the widget, by connected nodes", 300);
scale("`importDefinitions`, by queues of 100 bindings", 100, (queues) => {
  const text = definitions(queues);
  return () => importDefinitions(text);
});
scale("`warren check` on a scenario, by nodes", 1000, command(["check"], services));
scale("`warren check` on definitions, by queues of 100 bindings", 100, command(["check"], definitions));
