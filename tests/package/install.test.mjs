// The command line and the crate as others install them: from a release's files and from a git URL, outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inTarget } from "../../scripts/target.mjs";
import { emptyProject, npmProject } from "./support/project.mjs";

const GOOD = `rabbitmq 4.2
exchange orders topic
queue 订单
bind orders -> 订单 order.#
producer shop -> orders key=order.paid count=3
consumer biller <- 订单 prefetch=1 work=10ms
at 5s expect consumer biller acked=3
`;
const FAULTY = `${GOOD}queue audit ttl=1s dlx=missing\nbind orders -> audit #\n`;

/** Each is the arguments, the exit code, and something that the output holds. */
const JOBS = [
  ["check good.warren", 0, /No problems found/],
  ["check faulty.warren", 1, /missing/],
  ["check utf16.warren --json", 0, /"passed": true/],
  ["check - --lang zh", 1, /<stdin>/],
  ["route good.warren orders order.paid", 0, /订单/],
  ["route good.warren orders orders.paid", 1, /Reaches no queue/],
  ["run good.warren", 0, /Expectations met: 1 of 1/],
  ["diff good.warren faulty.warren", 1, /audit/],
  ["upgrade good.warren", 0, /4\.3/],
  ["convert good.warren", 0, /"routing_key": "order\.#"/],
  ["convert good.warren --to svg --for 2s", 0, /<svg/],
  ["check --nonsense", 2, /--nonsense/],
  ["check huge.json", 2, /huge\.json/],
  ["--version", 0, /^warren \d/],
];

const project = npmProject();
project.write("good.warren", GOOD);
project.write("faulty.warren", FAULTY);
project.write("utf16.warren", Buffer.from(`\uFEFF${GOOD.replaceAll("\n", "\r\n")}`, "utf16le"));
project.write("huge.json", "");
truncateSync(join(project.folder, "huge.json"), 2 ** 33);
const packaged = join(project.folder, "node_modules/.bin/warren");

function outcome(program, words) {
  const { status, stdout, stderr } = spawnSync(program, words.split(" "), { cwd: project.folder, input: FAULTY, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** A repository of the files as they stand, committed or not. */
const repository = emptyProject();
repository.run("git", "init");
repository.run("git", "--work-tree", resolve("."), "add", "--all");
repository.run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false", "commit", "-m", "Test");
const url = pathToFileURL(repository.folder).href;
// The checkout has compiled the dependencies already. Finished programs still go elsewhere.
process.env.CARGO_BUILD_BUILD_DIR = resolve(inTarget());
delete process.env.CARGO_TARGET_DIR;

test("npx runs the command line from the tarball", () => {
  assert.match(outcome("npx", "--no warren check good.warren").stdout, /No problems found/);
  const missing = outcome(packaged, "check nowhere.json");
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /nowhere\.json.*no such file/i);
});

test("the package's command line says where to get serve", () => {
  const { status, stderr } = outcome(packaged, "serve");
  assert.equal(status, 2);
  assert.match(stderr, /native/);
});

test("a reader that stops early is no error", () => {
  project.write("long.warren", Array.from({ length: 3000 }, (_, index) => `queue q${index}`).join("\n"));
  assert.equal(project.run("bash", "-o", "pipefail", "-c", `${packaged} convert long.warren | head -c 1`), "{");
});

test("an input that never ends is refused at the limit", () => {
  const { status, stderr } = spawnSync("bash", ["-c", `yes | ${packaged} check -`], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /<stdin>.*512/);
});

test("the command line from a git URL gives the same bytes as the package's, for every job", () => {
  project.run("cargo", "install", "--quiet", "--locked", "--debug", "--git", url, "--root", "cargo", "warren");
  for (const [words, status, expected] of JOBS) {
    const native = outcome(join(project.folder, "cargo/bin/warren"), words);
    assert.equal(native.status, status, `${words}: ${native.stdout}${native.stderr}`);
    assert.match(native.stdout + native.stderr, expected, words);
    assert.deepEqual(outcome(packaged, words), native, words);
  }
});

test("the crate works from a git URL, as the manual shows", () => {
  const user = emptyProject();
  const block = (language) => readFileSync("docs/javascript.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
  user.write("Cargo.toml", `[package]\nname = "user"\nedition = "2024"\n[profile.dev]\ndebug = false\n${block("toml").replace("URL", url)}`);
  user.write("src/main.rs", block("rust"));
  cpSync("Cargo.lock", join(user.folder, "Cargo.lock"));
  assert.equal(user.run("cargo", "run", "--quiet").trim(), "3 ready");
});

test("a release's files unpack to what was built, and match their checksums", () => {
  const { folder, run } = emptyProject();
  const script = `. scripts/tools.sh; . scripts/release.sh; release_folder=$1
    pack_site_and_package; pack_command_line "$2"; write_checksums >/dev/null; release_notes`;
  const notes = execFileSync("bash", ["-euc", script, "-", folder, packaged.replace(".bin/warren", "warren/cli.js")], { stdio: "pipe" });
  assert.ok(notes.length > 100, "the changelog has a section for this version");
  assert.equal(run("shasum", "--check", "SHA256SUMS").match(/: OK/g).length, 3);
  const site = readdirSync(folder).find((name) => name.endsWith("-site.tar.gz"));
  run("tar", "-xzf", site);
  assert.deepEqual(readFileSync(join(folder, site.replace(".tar.gz", ""), "widget.js")), readFileSync("dist/widget.js"));
});
