import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/**
 * The first of these programs that is installed.
 * @param {string[]} names
 */
export const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => names.map((name) => resolve(directory, name)))
    .find(existsSync);
