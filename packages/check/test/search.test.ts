import { arbitraries } from "@tfsim/check/arbitraries.js";
import { check } from "@tfsim/check/check.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { fileWith } from "../../../test-support/scratch.js";
import { bugsIn, checkText, variable } from "./lab.js";

const MODULE = packagePath("conformance/bugs/index-shift-name-collision/bug");
const search = (options) => check(MODULE, { ...LAB, runs: 24, ...options });
const fingerprints = (...results) => new Set(results.flatMap(({ findings }) => findings.map((it) => it.fingerprint)));

it("gives the same result at any number of workers", async () => {
  expect(await search({ workers: 2 })).toEqual(await search({ workers: 1 }));
});

it("splits its runs among shards, which together find the same", async () => {
  const whole = await search({});
  const shards = await Promise.all([1, 2, 3].map((index) => search({ shard: { index, count: 3 } })));
  expect(shards.map(({ stats }) => stats.runs)).toEqual([8, 8, 8]);
  expect(fingerprints(...shards)).toEqual(fingerprints(whole));
});

it("keeps what it has found when it is interrupted", async () => {
  const controller = new AbortController();
  const onProgress = ({ causes }) => causes > 0 && controller.abort();
  const result = await search({ runs: 1e6, signal: controller.signal, onProgress });
  expect(result.interrupted).toBe(true);
  expect(result.findings).not.toEqual([]);
});

it.each([{ runs: 0 }, { workers: 1000 }, { seed: 0.5 }, { shard: { index: 3, count: 2 } }])("refuses %j", (options) =>
  expect(search(options)).rejects.toThrow(/must be a whole number/),
);

it("says what it never reached", async () => {
  const { coverage } = await checkText(`resource "lab_object" "used" {}
    resource "lab_object" "unused" { count = 1 > 2 ? 1 : 0 }`);
  expect(coverage).toMatchObject({ resources: 2, created: 1, destroyed: 1, branches: 2, branchesTaken: 1 });
  expect(coverage.neverCreated).toEqual(["lab_object.unused"]);
  expect(coverage.neverTaken).toEqual([{ file: "main.tf", line: 2, when: true, why: "impossible" }]);
});

it("starts from a real state", async () => {
  const instances = [{ schema_version: 0, attributes: { id: "object-0123456789", note: "kept" } }];
  const provider = 'provider["registry.terraform.io/hashicorp/lab"]';
  const resources = [{ mode: "managed", type: "lab_object", name: "old", provider, instances }];
  const state = fileWith("terraform.tfstate", { version: 4, serial: 1, lineage: "a", outputs: {}, resources });
  const renamed = 'resource "lab_object" "new" { note = "kept" }';
  expect(bugsIn(await checkText(renamed))).toEqual([]);
  expect(bugsIn(await checkText(renamed, { state }))).toMatchObject([
    { property: "no-needless-replacement", scenario: { state, steps: [{ do: "apply" }] } },
  ]);
});

describe("a user's property", () => {
  const text = `${variable("nodes", "number", "1")}resource "lab_object" "node" {\n count = var.nodes\n note = count.index\n }`;

  it("over the world is shrunk to its bound", async () => {
    const afterStep = ({ world }) => world.state.resources.size < 3 || "Too many nodes";
    const [finding] = bugsIn(await checkText(text, { properties: [{ name: "Few nodes!", afterStep }] }));
    expect(finding).toMatchObject({ name: "few-nodes-1", summary: "Too many nodes", severity: "error" });
    expect(finding.scenario.steps).toMatchObject([{ do: "apply", vars: { nodes: 3 } }]);
  });

  it("over events keeps the fault that it needs", async () => {
    const afterEvent = ({ event }) => event.type !== "resource-failed" || event.leaves !== "tainted";
    const [finding] = bugsIn(await checkText(text, { properties: [{ name: "untainted", afterEvent }] }));
    expect(finding.scenario.steps).toMatchObject([{ faults: [{ on: "create", leaves: "tainted" }] }]);
  });
});

describe("the arbitraries", async () => {
  const configuration = loadConfiguration(packagePath("conformance/bugs/replaced-while-in-use/fixed"), LAB);
  const { inputs, faults, lifecycles } = await arbitraries(configuration);
  const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { numRuns, seed: 1 });

  it("give every kind of step and disturbance", () => {
    const steps = sample(lifecycles, 150).flat();
    expect(new Set(steps.map((step) => step.do))).toEqual(new Set(["apply", "plan", "refresh", "destroy", "drift"]));
    for (const key of ["faults", "interruptAfter", "target", "replace", "refresh", "set", "delete"]) {
      expect(steps.filter((step) => key in step).length, key).toBeGreaterThan(0);
    }
  });

  it("give inputs and faults of the module", () => {
    expect(new Set(sample(inputs, 100).map(({ zone }) => zone ?? "a"))).toContain("c");
    expect(new Set(sample(faults, 100).map(({ on }) => on))).toEqual(new Set(["create", "read", "delete"]));
  });

  it("shrink a lifecycle", () => {
    const neverFails = fc.property(lifecycles, (steps) => {
      const simulation = new Engine({ seed: 1 });
      return steps.every((step) => simulation.step(configuration, step).ok);
    });
    expect(fc.check(neverFails, { seed: 1 }).counterexample[0].length).toBeLessThanOrEqual(2);
  });
});

it("searches with hashes of bcrypt's form, which differ at each apply", async () => {
  const hashes = new Set();
  const afterStep = ({ world }) => hashes.add(world.state.outputs.get("hash")?.value).size > 0;
  const bugs = bugsIn(
    await checkText('output "hash" { value = bcrypt("a") }', { runs: 3, properties: [{ name: "watch", afterStep }] }),
  );
  expect(bugs).toMatchObject([{ property: "converges" }]);
  expect([...hashes].filter((hash) => /^\$2a\$10\$[./A-Za-z0-9]{53}$/.test(hash)).length).toBeGreaterThan(1);
});
