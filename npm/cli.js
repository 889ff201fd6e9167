#!/usr/bin/env node
// The `warren` command of the npm package. All that it decides is in crate/src/cli.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { runCommandLine } from "./node.js";

const STANDARD_INPUT = 0;
const COULD_NOT_RUN = 2;
const CHUNK_BYTES = 65_536;

/**
 * Gives `undefined` for more than `mostBytes`. A pipe has no size, and may never end, so it is read in chunks.
 * @param {string} path
 * @param {number} mostBytes
 */
function read(path, mostBytes) {
  if (path !== "-" && statSync(path).size > mostBytes) return undefined;
  const file = path === "-" ? STANDARD_INPUT : openSync(path, "r");
  const buffer = Buffer.alloc(CHUNK_BYTES);
  const chunks = [];
  let length = 0;
  for (let size; length <= mostBytes && (size = readSync(file, buffer)) > 0; length += size) {
    chunks.push(Buffer.from(buffer.subarray(0, size)));
  }
  if (file !== STANDARD_INPUT) closeSync(file);
  return length > mostBytes ? undefined : Buffer.concat(chunks);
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
