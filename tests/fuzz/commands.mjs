// Writes each recorded case's commands to a file, as seeds: node commands.mjs FOLDER CASES.jsonl...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder, ...files] = process.argv.slice(2);
for (const line of files.flatMap((file) => readFileSync(file, "utf8").trim().split("\n"))) {
  const { name, steps } = JSON.parse(line);
  writeFileSync(join(folder, name.replaceAll("/", "-")), steps.map(({ command }) => JSON.stringify(command)).join("\n"));
}
