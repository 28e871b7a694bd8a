import { spawnSync } from "node:child_process";
import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, test } from "vitest";
import { startTfsim, TFSIM, tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

const STATE = { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "0", outputs: {}, resources: [] };
const FILES = {
  "main.tf": `
    variable "on" { default = false }
    resource "terraform_data" "a" { input = file(terraform_data.name.output) }
    resource "terraform_data" "name" { input = "script.sh" }
    output "broken" { value = var.on ? [][0] : 0 }`,
  "script.sh": "true\n",
  "notes.txt": "Keep me.\n",
  "given.json": { on: false },
  "tfsim.json": {},
  "s.json": STATE,
  "scenario.json": { steps: [{ do: "apply" }] },
  "elsewhere/main.tf": "# Another module.\n",
  "elsewhere/prod.tfvars": "a = 1\n",
  "tests/apply-succeeds-1.tftest.hcl": 'run "mine" {}\n',
  "run.jsonl": readFileSync(packagePath("packages/events/test/fixtures/version-1.jsonl"), "utf8"),
};

function folderWithLinks(context?) {
  const folder = folderWith(FILES, context);
  symlinkSync("elsewhere/main.tf", join(folder, "link.xml"));
  symlinkSync(".", join(folder, "here"));
  linkSync(join(folder, "given.json"), join(folder, "hard.json"));
  return folder;
}

const contentsOf = (folder: string) =>
  ["", "elsewhere", "tests"].flatMap((part) =>
    readdirSync(join(folder, part)).map((name) => {
      const path = join(folder, part, name);
      return [name, lstatSync(path).isFile() && readFileSync(path, "utf8")];
    }),
  );

test.concurrent.for([
  ["check --state s.json --sarif s.json", "an input"],
  ["check --state s.json --junit here/elsewhere/../s.json", "an input"],
  ["check --var-file given.json --junit hard.json", "an input"],
  ["check --sarif tfsim.json", "an input"],
  ["check --runs 1 --junit script.sh", "an input"],
  ["check --sarif s.json", "a state"],
  ["check --junit main.tf", "a Terraform file"],
  ["check --junit link.xml", "a Terraform file"],
  ["check --junit new.xml --sarif here/new.xml", "another output"],
  ["check --baseline notes.txt --update-baseline", "a file of another kind"],
  ["check --out tests", "a Terraform file"],
  ["check --sarif elsewhere", "a folder"],
  ["run scenario.json --log scenario.json", "an input"],
  ["run scenario.json --log script.sh", "an input"],
  ["run scenario.json --log elsewhere/prod.tfvars", "a Terraform file"],
  ["replay run.jsonl --html here/run.jsonl", "an input"],
  ["replay run.jsonl --state-out s.json", "a state"],
  ["test --junit-xml tests/apply-succeeds-1.tftest.hcl", "an input"],
  ["learn script.sh --out script.sh", "an input"],
  ["learn script.sh --out s.json", "a state"],
])("tfsim %s is refused, as that is %s", async ([line, what], context) => {
  const folder = folderWithLinks(context);
  const before = contentsOf(folder);
  const { status, stderr } = await startTfsim(line.split(" "), folder).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining(`this is ${what}`)]);
  expect(contentsOf(folder)).toEqual(before);
});

test.for([
  "check --runs 10 --out out --junit a.xml --sarif a.sarif",
  "check --runs 10 --baseline b.json --update-baseline",
  "run scenario.json --log new.jsonl",
  "replay run.jsonl --html a.html --state-out a.tfstate",
])("tfsim %s replaces what it wrote before", (line) => {
  const folder = folderWith(FILES);
  const [first, second] = [1, 2].map(() => tfsimIn(folder, ...line.split(" ")));
  expect([second.status, second.stderr]).toEqual([first.status, ""]);
});

const inShell = (folder: string, line: string) =>
  spawnSync("sh", ["-c", line.replace("tfsim", `"${process.execPath}" "${TFSIM}"`)], { cwd: folder, encoding: "utf8" });

test
  .skipIf(process.platform === "win32")
  .for([
    "check --runs 10 --sarif new.sarif",
    "check --runs 10 --sarif notes.txt",
    "run scenario.json --log new.jsonl",
    "replay run.jsonl --html new.html",
  ])("tfsim %s leaves no trace when its write fails midway", (line) => {
  const folder = folderWith(FILES);
  const before = contentsOf(folder);
  expect(inShell(folder, `trap "" XFSZ; ulimit -f 1; tfsim ${line}`).stderr).toContain("cannot be written");
  expect(contentsOf(folder)).toEqual(before);
});

test.skipIf(process.platform === "win32")("a report can go to standard output, even where that is a file", () => {
  const folder = folderWith(FILES);
  inShell(folder, "tfsim check --runs 10 --junit /dev/stdout > all.txt");
  expect(readFileSync(join(folder, "all.txt"), "utf8")).toMatch(/Invalid index.*<testsuites>/s);
});

test.skipIf(process.platform === "win32")("a state can be piped in, and is kept for the findings that need it", () => {
  const instances = [{ attributes: { id: "kept", input: null, output: null, triggers_replace: null } }];
  const provider = 'provider["terraform.io/builtin/terraform"]';
  const resources = [{ mode: "managed", type: "terraform_data", name: "old", provider, instances }];
  const folder = folderWith({
    "main.tf":
      'resource "terraform_data" "old" {}\noutput "id" { value = terraform_data.old.id == "kept" ? [][0] : 0 }',
    "s.json": { ...STATE, resources },
  });
  const { stdout, stderr } = inShell(
    folder,
    "cat s.json | tfsim check --state - --runs 10 --workers 2 --out out --json",
  );
  expect(stderr).not.toContain("tfsim:");
  const [{ name }] = JSON.parse(stdout).findings;
  expect(tfsimIn(folder, "run", `out/${name}.scenario.json`).stdout).toMatch(/adopt.*Invalid index/s);
});
