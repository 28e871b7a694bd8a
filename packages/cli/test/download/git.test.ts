import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { confirmScenario } from "@tfsim/cli/confirm/confirm.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { call, marker, repositoryWith, workspace } from "./support.js";

describe("from git", () => {
  it("a ref is a tag, a branch or a commit, whole or short", async () => {
    const { folder, source, commit } = repositoryWith({ "net/main.tf": marker("old") });
    const hash = commit("v1");
    writeFileSync(join(folder, "net/main.tf"), marker("new"));
    commit("v2");
    const refs = {
      tag: "?ref=v1&depth=1",
      whole: `?ref=${hash}`,
      short: `?ref=${hash.slice(0, 8)}`,
      branch: "?ref=main",
      none: "",
    };
    const text = Object.entries(refs).map(([name, query]) => call(`${source}//net${query}`, undefined, name));
    const { loaded } = await workspace(text.join("")).check("--download");
    const found = loaded.map((address) => address.replace(/module\.|terraform_data\./g, ""));
    expect(found).toEqual(["tag.old", "whole.old", "short.old", "branch.new", "none.new"]);
  });

  it("a link is kept only if it stays within the repository", async () => {
    const { folder, source, commit } = repositoryWith({ "shared.txt": marker("inside") });
    symlinkSync("shared.txt", join(folder, "a.tf"));
    symlinkSync(join(folderWith({ "b.tf": marker("outside") }), "b.tf"), join(folder, "b.tf"));
    commit("v1");
    expect((await workspace(call(source)).check("--download")).loaded).toEqual(["module.m.terraform_data.inside"]);
  });

  it("the repository of a hook that runs tfsim is left alone", async () => {
    const { source, commit } = repositoryWith({ "main.tf": marker("a") });
    commit("v1");
    const own = folderWith();
    const env = { GIT_DIR: own, GIT_INDEX_FILE: join(own, "index") };
    expect((await workspace(call(source), { env }).check("--download")).loaded).toHaveLength(1);
    expect(readdirSync(own)).toEqual([]);
  });

  it("git is never started on a source that is an option or a command", async () => {
    const tools = folderWith({ git: "#!/bin/sh\n: > $DIR/started\n" });
    const sources = [
      "git::ext::true",
      "git::--upload-pack=true",
      "git::ssh://-V/a",
      "git::file:///a?ref=--help",
      "git::file:///a?ref=a:b",
    ];
    const text = sources.map((source, index) => call(source, undefined, `m${index}`)).join("");
    const { status, stderr } = await workspace(text, { env: { PATH: tools } }).check("--download");
    expect([status, stderr.match(/cannot be downloaded/g).length]).toEqual([2, sources.length]);
    expect(existsSync(join(tools, "started"))).toBe(false);
  });
});

describe("a module that is not installed", () => {
  function missing() {
    const { source, commit } = repositoryWith({ "main.tf": 'output "id" { value = "real" }' });
    commit("v1");
    const files = {
      "main.tf": `${call(source)}resource "terraform_data" "a" { input = module.m.id }\noutput "id" { value = module.m.id }`,
      "a.tftest.hcl": 'run "a" {}',
      "scenario.json": { steps: [{ do: "apply" }] },
    };
    return { source, ...workspace(files) };
  }

  it("is named in every report of a check", async () => {
    const { source, folder, run, check } = missing();
    const { status, stdout } = await run("check", "--runs", "1", "--junit", "junit.xml", "--sarif", "sarif.json");
    const written = ["junit.xml", "sarif.json"].map((name) => readFileSync(join(folder, name), "utf8"));
    expect(status).toBe(0);
    for (const report of [stdout, (await check()).stdout, ...written]) expect(report).toContain(source);
  });

  it("is named by run, until it is downloaded", async () => {
    const { source, run } = missing();
    const guessed = await run("run", "scenario.json");
    expect([guessed.status, guessed.stdout + guessed.stderr]).toEqual([0, expect.stringContaining(source)]);
    const { stdout } = await run("run", "scenario.json", "--json", "--download");
    expect(JSON.parse(stdout)).toEqual({ steps: [expect.objectContaining({ outputs: { id: "real" } })] });
  });

  it("fails a test, until it is downloaded", async () => {
    const { run } = missing();
    expect(await run("test")).toMatchObject({ status: 1, stderr: expect.stringContaining("Module not installed") });
    expect((await run("test", "--download")).status).toBe(0);
  });

  it("cannot be confirmed", async () => {
    const scenario = await loadScenario(join(missing().folder, "scenario.json"));
    await expect(confirmScenario(scenario, { binary: "never-started" })).rejects.toMatchObject({
      code: "module-not-installed",
      line: 1,
    });
  });

  it("keeps its stand-in when tfsim has no way to download it", async () => {
    const { status, stderr } = await workspace(`${call("hg::file:///a")}resource "terraform_data" "a" {}`).check(
      "--download",
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining("cannot be downloaded")]);
  });
});
