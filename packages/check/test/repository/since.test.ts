import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { check } from "@tfsim/check/check.js";
import { checkRepository } from "@tfsim/check/repository/check-repository.js";
import { marksOf } from "@tfsim/check/repository/since/inherited.js";
import { newsOf } from "@tfsim/check/repository/since/news.js";
import { TimeLimit } from "@tfsim/check/search/deadline.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { commit, git, writeFiles } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { BUG, backend, caller, SHARED } from "../../../cli/test/commands/monorepo.js";
import { checkText, variable } from "../lab.js";
import { foldersOf, toldIn } from "./support.js";

const DATABASE = `${backend("db")}${variable("size", "string")}resource "terraform_data" "db" { triggers_replace = var.size }
output "host" { value = templatefile("../host.tpl", {}) }\n`;
const READER = `data "terraform_remote_state" "db" {
  backend = "s3"
  config  = { bucket = "states", key = "db" }
}
output "o" { value = data.terraform_remote_state.db.outputs.host }\n`;
const BASE = {
  "m/main.tf": SHARED + BUG,
  "app/main.tf": caller("app", "../m"),
  "db/main.tf": DATABASE,
  "db/tfsim.json": '{ "keep": ["terraform_data.db"] }',
  "db/dev.tfvars": 'size = "s"',
  "db/prod.tfvars": 'size = "l"',
  "host.tpl": "db",
  "reader/main.tf": READER,
  "broken/main.tf": "resource {",
};

async function changed(files) {
  const top = folderWith();
  commit(top, BASE);
  writeFiles(top, files);
  return foldersOf(top, { since: "main" });
}
const checkedIn = (folders) => folders.map(({ directory }) => directory).join();

describe("a change", () => {
  it.each([
    [
      "to comments and layout",
      { "m/main.tf": `# More.\n${SHARED}\n${BUG.replace(" = ", "   = ")}`, "db/prod.tfvars": '# Large.\nsize = "l"' },
      "",
    ],
    [
      "to line ends and documents",
      { "m/main.tf": `\ufeff${(SHARED + BUG).replaceAll("\n", "\r\n")}`, "db/README.md": "Hello" },
      "",
    ],
    ["to a template", { "host.tpl": "other" }, "db"],
    ["to a module with an old bug", { "m/more.tf": 'output "n" { value = 1 }' }, "app,m"],
    ["that edits the line of an old bug", { "m/main.tf": SHARED + BUG.replace(".id }", ".output }") }, "app,m"],
    ["that moves an old bug to another file", { "m/main.tf": SHARED, "m/outputs.tf": BUG }, "app,m"],
    ["that renames its block", { "m/main.tf": SHARED + BUG.replace('"id"', '"key"') }, "app,m"],
    [
      "that moves its folder",
      { "m/main.tf": null, "lib/m/main.tf": SHARED + BUG, "app/main.tf": caller("app", "../lib/m") },
      "app,lib/m",
    ],
    ["that calls it from a new stack", { "new/main.tf": caller("new", "../m") }, "new"],
    ["that adds an environment", { "db/qa.tfvars": 'size = "m"' }, "db"],
  ])("%s has no finding", async (_, files, checked) => {
    const folders = await changed(files);
    expect([checkedIn(folders), toldIn(folders), folders.filter((it) => it.obstacle)]).toEqual([checked, [], []]);
  });

  it.each([
    [
      "pastes an old bug",
      { "m/main.tf": SHARED + BUG + BUG.replace('"id"', '"key"') },
      "m: error apply-succeeds m/main.tf:7",
    ],
    [
      "replaces a database in one environment",
      { "db/prod.tfvars": 'size = "xl"' },
      "db: error keeps-data db/main.tf:11",
    ],
    [
      "removes an output that is read",
      { "db/main.tf": DATABASE.replace('"host"', '"name"') },
      "reader: error apply-succeeds reader/main.tf:5",
    ],
    [
      "makes a stack meet an old bug",
      { "app/terraform.tfvars": "on = false" },
      "app: error apply-succeeds m/main.tf:6",
    ],
  ])("that %s has one", async (_, files, told) => {
    expect(toldIn(await changed(files)).filter((it) => !it.includes("rolls-back"))).toEqual([told]);
  });

  it("may accept its own risk in a comment, which is then not stale", async () => {
    const comments = "# tfsim:ignore keeps-data Restored.\n# tfsim:ignore rolls-back Restored.\n";
    const [db] = await changed({
      "db/prod.tfvars": 'size = "xl"',
      "db/main.tf": DATABASE.replace("resource", `${comments}resource`),
    });
    expect([toldIn([db]), db.ignores.map(({ status }) => status)]).toEqual([[], ["used", "used"]]);
  });

  it("that gives a new variable to one environment fails in the other", async () => {
    const text = `${DATABASE}${variable("tier", "string")}output "tier" { value = var.tier }`;
    const [db] = await changed({ "db/dev.tfvars": 'size = "s"\ntier = "a"', "db/main.tf": text });
    expect(db.findings).toMatchObject([{ property: "apply-succeeds", line: 13, environments: ["prod"] }]);
  });

  it("to a module is tried as an upgrade", async () => {
    const folders = await changed({ "m/main.tf": (SHARED + BUG).replace('"a"', '"b"').replace(".a[", ".b[") });
    expect(toldIn(folders)).toEqual(["m: error no-needless-replacement m/main.tf:5"]);
    expect(folders.map(({ change }) => change)).toEqual(["rehearsed", "upgraded"]);
  });

  it("is blamed for a folder that it breaks, and not for one that was broken", async () => {
    const folders = await changed({ "m/main.tf": null, "broken/more.tf": "locals {}" });
    expect(folders.map((it) => [it.directory, it.obstacle?.loads, it.isObstacleOld])).toEqual([
      ["app", false, false],
      ["broken", false, true],
    ]);
  });
});

it.each([
  ["breaks", '{ "severity": 1 }', [false, false]],
  ["edits", '{ "fail_on": "warning" }', [undefined, true]],
])("checks the folders below a tfsim.json that the change %s", async (_, settings, expected) => {
  const top = folderWith();
  const files = { "lib/a/main.tf": SHARED, "lib/b/main.tf": "resource {", "other/main.tf": SHARED };
  commit(top, { ...files, "lib/tfsim.json": "{}" });
  writeFiles(top, { "lib/tfsim.json": settings });
  const folders = await foldersOf(top, { since: "main" });
  expect([checkedIn(folders), folders.map((it) => it.isObstacleOld)]).toEqual(["lib/a,lib/b", expected]);
});

it("calls no finding new while the search of the base is cut short", async () => {
  const top = folderWith();
  commit(top, { "main.tf": SHARED + BUG });
  // The old bug now takes other inputs, so only a search shows that the base has it.
  writeFiles(top, { "main.tf": SHARED.replace("1 : 0", "0 : 1").replace("true", "false") + BUG });
  const [{ job }] = (await checkRepository(top, { since: "main", runs: 4, workers: 1, remedies: false })).done;
  const plain = await check(top, job.options);
  const compared = async (time, signal) => {
    const base = { ...job.base, isUpgraded: false };
    const { result, inherited } = await newsOf(job, base, plain, { ...job.options, signal }, new TimeLimit(time));
    return [result.findings.length, inherited, result.unfinished?.failures];
  };
  expect(await compared()).toEqual([0, 1, undefined]);
  expect(await compared(0)).toEqual([0, 0, 1]);
  job.options.signal = AbortSignal.abort();
  expect(await compared(undefined, job.options.signal)).toEqual([0, 0, undefined]);
});

it("gives each search a part of the time that is left", () => {
  const now = vi.spyOn(Date, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const limit = new TimeLimit(1000);
  now.mockReturnValue(600);
  expect([limit.share(0.5), limit.isOver, new TimeLimit().share(0.5)]).toEqual([200, false, undefined]);
});

it("knows a flaw again by what it is about, whatever its summary says", async () => {
  const [a, b] = (await checkText(variable("a", "bool", "true") + variable("b", "bool", "true"), { runs: 1 })).findings;
  expect(marksOf({ ...a, summary: b.summary })).toEqual(marksOf(a));
  expect(marksOf(a)[0].subject).not.toBe(marksOf(b)[0].subject);
});

it("leaves out what the base has done since, and writes nothing", async () => {
  const top = folderWith();
  commit(top, { "m/main.tf": SHARED + BUG });
  git(top, "branch", "change");
  commit(top, { "m/main.tf": SHARED });
  git(top, "checkout", "--quiet", "change");
  utimesSync(join(top, "m/main.tf"), 1, 1);
  const index = readFileSync(join(top, ".git/index"));
  expect(await foldersOf(top, { since: "main" })).toEqual([]);
  expect(readFileSync(join(top, ".git/index"))).toEqual(index);

  const shallow = folderWith();
  git(shallow, "clone", "--quiet", "--depth=1", "--no-single-branch", `file://${top}`, ".");
  await expect(foldersOf(shallow, { since: "origin/main" })).rejects.toThrow(/shallow.*git fetch --unshallow/);
});

describe("a base that reads a file which no checkout has", () => {
  const LACKING = 'resource "terraform_data" "key" { input = file("../../absent-key") }\n';
  async function after(added) {
    const top = folderWith();
    commit(top, { "m/main.tf": LACKING + SHARED + BUG });
    writeFiles(top, { "m/more.tf": added });
    return (await foldersOf(top, { since: "main" }))[0];
  }

  it("keeps its old findings", async () => {
    expect(await after('output "more" { value = 1 }')).toMatchObject({ findings: [], inherited: 1 });
  });

  it("is no excuse for a change that does not load", async () => {
    const folder = await after('output "more" { value = var.undeclared }');
    expect([folder?.obstacle !== undefined, folder?.isObstacleOld ?? false]).toEqual([true, false]);
  });
});
