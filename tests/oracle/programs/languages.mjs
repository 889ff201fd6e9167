// Writes, compiles and starts a program in each language.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";

export const LANGUAGES = ["python", "node", "java"];

/** Inside the project, so that Node finds amqplib. */
const FOLDER = fileURLToPath(new URL("../../../target/oracle/programs", import.meta.url));
const PYTHON = process.env.PYTHON ?? "python3";
const classFile = (path) => path.replace(/\.java$/, ".class");

/** Gives the file's path. Each Java program gets a package, so that one run of the compiler takes them all. */
export function write(language, folder, { file, text }) {
  const name = `case_${folder.replaceAll("-", "_")}`;
  const [path, source] = [join(FOLDER, name, file), language === "java" ? `package ${name}; ${text}` : text];
  if (existsSync(path) && readFileSync(path, "utf8") === source) return path;
  mkdirSync(dirname(path), { recursive: true });
  if (language === "java") rmSync(classFile(path), { force: true });
  writeFileSync(path, source);
  return path;
}

export function compile(language, paths) {
  const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });
  if (language === "python") run(PYTHON, "-m", "py_compile", ...paths);
  if (language === "node") for (const path of paths) transformSync(readFileSync(path), { sourcefile: path });
  const stale = paths.filter((path) => language === "java" && !existsSync(classFile(path)));
  if (stale.length > 0) run("javac", "--release", "11", "-encoding", "UTF-8", ...stale);
}

const commands = {
  python: (path) => [PYTHON, "-u", "-X", "utf8", path],
  node: (path) => [process.execPath, path],
  java: (path) => {
    const main = `${basename(dirname(path))}.${basename(path, ".java")}`;
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", [FOLDER, process.env.CLASSPATH].join(delimiter), main];
  },
};

/** Starts `copies` of a program, which are then watched and stopped as one. */
export function start(language, path, url, copies) {
  const all = Array.from({ length: copies }, () => startOne(language, path, url));
  return {
    exited: Promise.all(all.map((one) => one.exited)).then((codes) => codes.find((code) => code !== 0) ?? 0),
    output: () => all.map((one) => one.output()).join(""),
    hasEnded: () => all.some((one) => one.hasEnded()),
    stop: () => Promise.all(all.map((one) => one.stop())),
    printed: (words) => Promise.all(all.map((one) => one.printed(words))),
  };
}

function startOne(language, path, url) {
  const [command, ...args] = commands[language](path);
  const child = spawn(command, args, { env: { ...process.env, AMQP_URL: url }, timeout: 120_000 });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const exited = once(child, "close").then(([code, signal]) => code ?? signal);
  return {
    exited,
    output: () => output,
    hasEnded: () => child.exitCode !== null,
    stop: () => (child.kill("SIGKILL"), exited),
    printed: (words) =>
      new Promise((resolve, reject) => {
        child.stdout.on("data", () => output.includes(words) && resolve());
        exited.then((code) => reject(new Error(`It ended with ${code} before it printed "${words}"`)));
      }),
  };
}
