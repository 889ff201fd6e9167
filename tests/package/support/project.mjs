// A project outside the checkout, with the packed package installed in it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";

export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  after(() => rmSync(folder, { recursive: true }));
  return {
    folder,
    write(name, content) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    },
    run(program, ...options) {
      try {
        return execFileSync(program, options, { cwd: folder, encoding: "utf8", stdio: "pipe" });
      } catch (error) {
        throw new Error(error.message + error.stdout);
      }
    },
  };
}

export function npmProject() {
  const project = emptyProject();
  project.write("package.json", '{"type": "module"}');
  const [{ filename, files }] = JSON.parse(project.run("npm", "pack", "--json", resolve("pkg")));
  project.run("npm", "install", "--offline", "--no-audit", `./${filename}`);
  return { ...project, files: files.map((file) => file.path) };
}
