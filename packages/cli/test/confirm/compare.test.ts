import type { Recorded } from "@tfsim/events/events.js";
import type { StepResult } from "@tfsim/events/step-results.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import picocolors from "picocolors";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { RunComparison } from "../../src/confirm/compare.js";
import { disarm } from "../../src/confirm/copy/disarm.js";
import { rehearse } from "../../src/confirm/rehearsal.js";
import { findSchedules } from "../../src/confirm/schedules.js";
import { confirmationText } from "../../src/confirm/text.js";

const result = (parts: Partial<StepResult>): StepResult => ({
  ok: true,
  errors: [],
  changes: [],
  resources: [],
  outputs: {},
  commands: [],
  ...parts,
});
const observed = (result: StepResult, state = EMPTY_WORLD.state) => ({ result, changedOutputs: [], state });
const differenceOf = (simulated: Partial<StepResult>, real: Partial<StepResult>, text = "") =>
  new RunComparison([observed(result(real))], [text]).lastDifference([observed(result(simulated))]);
const objects = (a: string, b: string): StepResult["resources"] => [
  { address: "x.a", id: a, status: "ready" },
  { address: "x.b", id: b, status: "ready" },
];
const applying = (text: string, schedule?: number) => ({
  steps: [{ step: { do: "apply", schedule } as const, configuration: configurationFrom({ "main.tf": text }, LAB) }],
});

function simulatedApply(text: string, schedule?: number) {
  let { state } = EMPTY_WORLD;
  const next = ({ world }: Recorded) => {
    state = world.state;
  };
  return runScenario(applying(text, schedule), { observer: { next } }).steps.map((step) => observed(step, state));
}

describe("comparing a step", () => {
  it("pairs ids by address, even when the runs have them the other way round", () => {
    const simulated = { resources: objects("first-id", "second-id"), outputs: { a: "is first-id" } };
    const resources = objects("second-id", "first-id");
    expect(differenceOf(simulated, { resources, outputs: { a: "is second-id" } })).toBeUndefined();
    expect(differenceOf(simulated, { resources, outputs: { a: "is first-id" } })).toEqual({
      step: 1,
      aspect: "outputs",
      simulated: ['a = "is first-id"'],
      real: ['a = "is second-id"'],
    });
  });

  it("ignores the order of commands, but not how often each ran", () => {
    expect(differenceOf({ commands: ["a", "b", "a"] }, { commands: ["b", "a"] })).toMatchObject({
      simulated: ["a"],
      real: [],
    });
  });

  it("overlooks missing blocks only where another error explains them", () => {
    const failing = (...summaries: string[]) => ({
      errors: summaries.map((summary) => ({ summary, detail: "", origin: "core" as const })),
    });
    expect(
      differenceOf(failing("Invalid index"), failing("Invalid index", "Insufficient rule blocks")),
    ).toBeUndefined();
    expect(differenceOf({}, failing("Insufficient rule blocks"))?.real).toEqual(["Insufficient rule blocks"]);
  });

  it("sees an output that a plan would change", () => {
    const real = { ...observed(result({})), changedOutputs: ["stamp"] };
    expect(new RunComparison([real], []).lastDifference([observed(result({}))])?.real).toEqual(["change output.stamp"]);
  });

  it("sees which object an attribute names", () => {
    const [simulated, real] = [0, 1].map((index) => {
      const text = `resource "lab_object" "a" { count = 2 }\nresource "lab_object" "b" { note = lab_object.a[${index}].id }`;
      return simulatedApply(text);
    });
    expect(new RunComparison(real ?? [], []).lastDifference(simulated ?? [])).toMatchObject({
      aspect: "references",
      real: ["lab_object.b holds the id of lab_object.a[1] of step 1"],
    });
  });

  it("overlooks a time only where the module reads the clock", () => {
    const [simulated, real] = [
      { outputs: { at: "2026-01-01T00:01:00Z" } },
      { outputs: { at: "2027-05-06T07:08:09Z" } },
    ];
    expect(differenceOf(simulated, real, "at = timestamp()")).toBeUndefined();
    expect(differenceOf(simulated, real)?.aspect).toBe("outputs");
  });

  it("shows no sensitive output", () => {
    const [simulated, real] = [result({ outputs: { key: "ours" } }), result({ outputs: { key: "theirs" } })];
    const confirmation = {
      agrees: false,
      difference: differenceOf(simulated, real),
      schedules: [null],
      simulated: [simulated],
      real: [real],
    };
    const scenario = applying('output "key" {\n value = 1\n sensitive = true\n}\n');
    const text = confirmationText(confirmation, scenario, "Binary", picocolors.createColors(false));
    expect(text).toContain("key = (sensitive)");
    expect(text).not.toMatch(/ours|theirs/);
  });
});

describe("looking for a schedule", () => {
  const race = 'resource "lab_object" "a" {\n count = 3\n name = "taken"\n}\n';
  const search = (real: ReturnType<typeof simulatedApply>) =>
    findSchedules(applying(race), rehearse(applying(race)), new RunComparison(real, []));

  it("finds one for each winner of a race", () => {
    const runs = [1, 2, 3, 4, 5, 6, 7, 8].map((schedule) => simulatedApply(race, schedule));
    expect(new Set(runs.map(([step]) => step?.result.resources[0]?.address)).size).toBe(3);
    for (const real of runs) expect(search(real).difference).toBeUndefined();
  });

  it("finds none for a race that nobody wins", () => {
    const real = simulatedApply(race).map((step) => observed({ ...step.result, resources: [] }));
    expect(search(real).difference).toEqual({ step: 1, aspect: "resources", simulated: ["lab_object.a[0]"], real: [] });
  });
});

describe("disarming a file", () => {
  const disarmed = (text: string | Uint8Array, name = "main.tf") =>
    disarm(Buffer.from(text), name, { recorder: ["recorder"], isInstalled: () => true });

  it("keeps only the harmless settings, each on its line", () => {
    const text = 'terraform {\n  cloud {\n    organization = "x"\n  }\n  encryption {}\n  required_providers {}\n}\n';
    expect(disarmed(text)).toEqual({ contents: "terraform {\n  \n\n\n  \n  required_providers {}\n}\n", isSafe: true });
  });

  it.each([
    ["a syntax error", "resource {{"],
    ["another encoding", Buffer.from("locals {}", "utf16le")],
    ["an unknown provisioner", 'resource "a" "b" {\n provisioner "plugin" {}\n}'],
    ["a provisioner with two labels", 'resource "a" "b" {\n provisioner "local-exec" "x" {}\n}'],
  ])("does not call a file with %s safe", (_, text) => expect(disarmed(text).isSafe).toBe(false));
});
