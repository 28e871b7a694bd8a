import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { expect, it } from "vitest";
import { TFSIM, tfsim } from "../../../../test-support/command.js";
import { scratch } from "../../../../test-support/scratch.js";
import { created, everyEvent, HEADER, SECRET, step, tracked } from "../../../events/test/given.js";

const GOLDEN = packagePath("packages/events/test/fixtures/version-1.jsonl");

it("gives the steps of the run from its log alone", () => {
  const at = scratch();
  cpSync(packagePath("conformance/lifecycles/faults-conditional-resource"), at("module"), { recursive: true });
  const run = tfsim("run", at("module/scenario.json"), "--json", "--log", at("run.jsonl"));
  rmSync(at("module"), { recursive: true });
  const replayed = tfsim("replay", at("run.jsonl"), "--json");
  expect(JSON.parse(run.stdout).steps.length).toBeGreaterThan(1);
  expect([JSON.parse(replayed.stdout).steps, replayed.status]).toEqual([JSON.parse(run.stdout).steps, run.status]);
});

it("shows steps, the world and causes to people without a sensitive value", () => {
  const [steps, world, why] = [[], ["--until", "32"], ["--why", "module.db"]].map(
    (flags) => tfsim("replay", GOLDEN, ...flags).stdout,
  );
  expect(steps).toMatch(
    /✗ 3\. apply \(failed\).*Error: Create failed {2}db\/main.tf:3.*Note: from event 21, output.server/s,
  );
  expect(world).toContain("size = 3  (cloud: 9)");
  expect(why).toContain('event 23  module.db["eu"].lab_object.main: create failed by an injected fault');
  expect(steps + world + why).not.toContain(SECRET);
});

it("gives the world and the causes as JSON, and writes the state at that event", () => {
  const file = scratch()("terraform.tfstate");
  const { world, why } = JSON.parse(
    tfsim("replay", GOLDEN, "--json", "--until", "32", "--why", "output.server", "--state-out", file).stdout,
  );
  expect(world.objects.map(({ agreement }) => agreement)).toEqual(["missing", "drifted", "same", "untracked"]);
  expect(why.map(({ position }) => position)).toEqual([8, 9, 10, 17, 21]);
  const state = JSON.parse(readFileSync(file, "utf8"));
  expect(state.outputs.password).toEqual({ value: SECRET, type: "string", sensitive: true });
  expect(state.resources.at(-1)).toMatchObject({
    module: 'module.db["eu"]',
    instances: [{ attributes: { ratio: 0.1 }, sensitive_attributes: [[{ type: "get_attr", value: "password" }]] }],
  });
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
});

it("exits with 1 for a broken invariant, and says when a log is cut short", () => {
  const file = scratch()("run.jsonl");
  const twice = step("apply", [created(tracked('a.b["\u001b[2J"]', 1)), created(tracked('a.b["\u001b[2J"]', 2))]);
  writeFileSync(file, logText(HEADER, twice).slice(0, -40));
  const { status, stdout } = tfsim("replay", file);
  expect(status).toBe(1);
  expect(stdout).toMatch(/cut short: it stops after event 3.*events-fit breaks at event 3/s);
  expect(stdout).not.toContain("\u001b");
});

it("refuses what is no log, an event past the end, and writing over the log", () => {
  const file = scratch()("run.jsonl");
  copyFileSync(GOLDEN, file);
  const refusals = [[packagePath("package.json")], [file, "--until", "99"], [file, "--html", file]].map((args) =>
    tfsim("replay", ...args, "--json"),
  );
  expect(refusals).toMatchObject(
    [
      "package.json:1: this is not a log",
      `this log has ${everyEvent().length} events`,
      "this is an input of this command",
    ].map((message) => ({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    })),
  );
});

it.runIf(process.platform === "linux")("leaves an existing file as it was when a write fails midway", () => {
  const at = scratch();
  writeFileSync(at("run.html"), "precious");
  const command = [process.execPath, TFSIM, "replay", GOLDEN, "--html", at("run.html")];
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...command], { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("run.html: cannot be written: file too large")]);
  expect([readdirSync(at()), readFileSync(at("run.html"), "utf8")]).toEqual([["run.html"], "precious"]);
});
