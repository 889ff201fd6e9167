// Compares Warren's layout with ELK's and dagre's, on the lessons, on generated topologies and on the files in any folders named.
// All three lay out the same cards and labels from left to right, with the same least gaps.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import dagre from "@dagrejs/dagre";
import ELK from "elkjs";
import { atRandom } from "./inputs.mjs";
import { printHead, printRow, times } from "./timing.mjs";

const GAPS = { nodes: 42, layers: 52 };
const sizeOf = ({ width, height }) => ({ width, height });

async function withElk({ nodes, edges }) {
  const laidOut = await new ELK().layout({
    id: "root",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "RIGHT",
      "elk.spacing.nodeNode": GAPS.nodes,
      "elk.spacing.componentComponent": GAPS.nodes,
      "elk.layered.spacing.nodeNodeBetweenLayers": GAPS.layers,
    },
    children: nodes.map((node, index) => ({ id: `n${index}`, ...sizeOf(node) })),
    edges: edges.map(({ from, to, label }, index) => ({
      id: `e${index}`,
      sources: [`n${from}`],
      targets: [`n${to}`],
      labels: label ? [{ text: "label", ...sizeOf(label) }] : [],
    })),
  });
  const edge = ({ sections: [{ startPoint, bendPoints = [], endPoint }], labels }) => ({ points: [startPoint, ...bendPoints, endPoint], label: labels[0] });
  return { nodes: laidOut.children, edges: laidOut.edges.map(edge) };
}

function withDagre({ nodes, edges }) {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({ rankdir: "LR", nodesep: GAPS.nodes, ranksep: GAPS.layers });
  nodes.forEach((node, index) => graph.setNode(`${index}`, sizeOf(node)));
  edges.forEach(({ from, to, label }, index) => graph.setEdge(`${from}`, `${to}`, label ? { ...sizeOf(label), labelpos: "c" } : {}, `${index}`));
  dagre.layout(graph);
  const fromCentre = ({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height });
  const edge = (laidOut) => ({ points: laidOut.points, label: laidOut.width ? fromCentre(laidOut) : undefined });
  return { nodes: graph.nodes().map((id) => fromCentre(graph.node(id))), edges: graph.edges().map((id) => edge(graph.edge(id))) };
}

/** In square megapixels, of the box around all nodes, labels and lines. */
function area({ nodes, edges }) {
  const boxes = [...nodes, ...edges.flatMap(({ label, points }) => [label ?? [], points].flat())];
  const extent = (start, length) =>
    Math.max(...boxes.map((box) => box[start] + (box[length] ?? 0))) - Math.min(...boxes.map((box) => box[start]));
  return (extent("x", "width") * extent("y", "height")) / 1e6;
}

/** The pairs of edges whose lines cross. Lines that only merge or part meet at a shallow angle, and do not count. */
function crossings({ edges }) {
  const legs = ({ points }) => points.slice(1).map((end, index) => ({ ...points[index], dx: end.x - points[index].x, dy: end.y - points[index].y }));
  const cross = (one, other) => {
    const turn = one.dx * other.dy - one.dy * other.dx;
    const along = (leg) => ((other.x - one.x) * leg.dy - (other.y - one.y) * leg.dx) / turn;
    const isSteep = Math.abs(turn) > 0.1 * Math.hypot(one.dx, one.dy) * Math.hypot(other.dx, other.dy);
    return isSteep && [along(one), along(other)].every((share) => share > 1e-6 && share < 1 - 1e-6);
  };
  const lines = edges.map(legs);
  return lines.flatMap((line, index) => lines.slice(0, index).filter((other) => line.some((one) => other.some((leg) => cross(one, leg))))).length;
}

const GENERATED = "target/bench-layouts";
mkdirSync(GENERATED, { recursive: true });
times(24, (index) => writeFileSync(`${GENERATED}/random-${index + 10}.warren`, atRandom(index + 10)));

/** Prints the figures for each file in `folder`, and their sums. */
async function compare(folder) {
  const files = readdirSync(folder).filter((name) => /\.(warren|json)$/.test(name)).map((name) => resolve(folder, name));
  // Nothing is timed here, so the debug build will do.
  const printed = execFileSync("cargo", ["bench", "-q", "-p", "warren", "--profile", "dev", "--bench", "layout", "--", ...files], { encoding: "utf8", maxBuffer: 2 ** 28 });
  printHead(folder, "Crossings: Warren", "ELK", "dagre", "Area in Mpx: Warren", "ELK", "dagre");
  const rows = [];
  for (const ours of printed.trim().split("\n").map((line) => JSON.parse(line)).filter(({ edges }) => edges.length > 0)) {
    const layouts = [ours, await withElk(ours), withDagre(ours)];
    rows.push([...layouts.map(crossings), ...layouts.map(area)]);
    printRow(basename(ours.path), ...rows.at(-1).map((figure) => +figure.toFixed(3)));
  }
  printRow(`All ${rows.length}`, ...rows[0].map((_, column) => +rows.reduce((sum, row) => sum + row[column], 0).toFixed(2)));
  const count = (holds) => `${rows.filter(holds).length} of ${rows.length}`;
  console.log(`\nNo more crossings than the better of the two: ${count(([ours, elk, other]) => ours <= Math.min(elk, other))}.`);
  console.log(`No more area than the smaller of the two: ${count(([, , , ours, elk, other]) => ours <= Math.min(elk, other))}.`);
}

for (const folder of ["lessons", GENERATED, ...process.argv.slice(2)]) await compare(folder);
