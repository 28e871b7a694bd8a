import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { git, writeFiles } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { BUG, SHARED } from "../../../cli/test/commands/monorepo.js";
import { foldersOf } from "./support.js";

const FILES = {
  "a/main.tf": `variable "key" { sensitive = true }
    module "m" { source = "../m" }
    output "o" { value = [file("../data/x"), fileexists("../data/y"), fileset("../data", "*.txt"), timestamp(), nonsensitive(fileexists(var.key))] }`,
  "a/terraform.tfvars": 'key = "hunter2-secret"',
  "m/main.tf": SHARED + BUG,
  "data/x": "1",
};

function cached() {
  const [top, cache] = [folderWith(FILES), folderWith()];
  const run = ({ env = {}, ...options } = {}) =>
    foldersOf(top, { runs: 1, env: { TFSIM_CACHE_DIR: cache, ...env }, ...options });
  const entries = () => readdirSync(join(cache, "results")).map((name) => join(cache, "results", name));
  return { top, run, entries };
}
const hitsIn = (folders) => folders.flatMap(({ directory, cached }) => (cached ? directory : [])).join();

it("gives the same result again, and keeps no secret in the clear", async () => {
  const { run, entries } = cached();
  const [first, second] = [await run(), await run()];
  expect([hitsIn(first), hitsIn(second)]).toEqual(["", "a,m"]);
  expect(JSON.stringify(second.map(({ cached: _, ...rest }) => rest))).toBe(JSON.stringify(first));
  expect(JSON.stringify(first)).toContain("hunter2");
  for (const text of entries().map((path) => readFileSync(path, "utf8"))) {
    expect(text + Buffer.from(JSON.parse(text).sealed, "base64").toString("latin1")).not.toContain("hunter2");
  }
  for (const path of entries()) writeFileSync(path, "{");
  expect(hitsIn(await run())).toBe("");
});

it("checks again whatever an edit or an option can reach", async () => {
  const { top, run } = cached();
  await run();
  for (const [files, hits] of [
    [{ "data/x": "2" }, "m"],
    [{ "data/y": "" }, "m"],
    [{ "data/z.txt": "" }, "m"],
    [{ "a/terraform.tfvars": 'key = "other"' }, "m"],
    [{ "m/more.tf": "" }, ""],
    [{ "tfsim.json": "{}" }, ""],
    [{ "notes.txt": "" }, "a,m"],
  ]) {
    writeFiles(top, files);
    expect(hitsIn(await run()), Object.keys(files)[0]).toBe(hits);
  }
  for (const options of [{ cache: false }, { time: 60_000 }, { env: { TF_VAR_on: "true" } }, { seed: 2 }]) {
    expect(hitsIn(await run(options))).toBe("");
  }
});

it.each([".gitignore", ".git/info/exclude"])("checks again when %s stops ignoring an absent file", async (list) => {
  const [top, cache] = [folderWith({ "m/main.tf": 'output "o" { value = file("key.pem") }' }), folderWith()];
  git(top, "init", "--quiet");
  const isStoppedWith = async (text) => {
    writeFiles(top, { [list]: text });
    const [folder] = await foldersOf(top, { runs: 1, env: { TFSIM_CACHE_DIR: cache } });
    return folder?.obstacle !== undefined;
  };
  expect([await isStoppedWith("*.pem"), await isStoppedWith("")]).toEqual([false, true]);
});
