#!/usr/bin/env node
// The `warren` command of the npm package. All that it decides is in crate/src/cli.
import { readFileSync, statSync } from "node:fs";
import { runCommandLine } from "./node.js";

const STANDARD_INPUT = 0;
const COULD_NOT_RUN = 2;

/** @param {string} path @param {number} mostBytes */
function read(path, mostBytes) {
  if (path !== "-" && statSync(path).size > mostBytes) return undefined;
  const bytes = readFileSync(path === "-" ? STANDARD_INPUT : path);
  return bytes.length > mostBytes ? undefined : bytes;
}

/** @param {NodeJS.ErrnoException} error */
function fail(error) {
  // A reader such as `head` may stop early.
  if (error.code === "EPIPE") return;
  process.stderr.write(`warren: ${error.message}\n`);
  process.exitCode = COULD_NOT_RUN;
}

// Node would exit with 1 on a crash, which a script would read as the answer "no".
process.on("uncaughtException", fail);
const [status, stdout, stderr] = runCommandLine(process.argv.slice(2), read);
process.exitCode = status;
process.stderr.write(stderr);
process.stdout.write(stdout);
