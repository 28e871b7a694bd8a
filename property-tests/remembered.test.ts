// A search keeps the results of expressions from step to step. That must never show in what happens.
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RUNS } from "./generators/for-all.js";
import { switchedModules } from "./generators/switched-modules.js";

const CHANGING = `resource "terraform_data" "clock" { input = [timestamp(), plantimestamp(), uuid()] }
output "clock" { value = [for part in terraform_data.clock.output : part != "" ? upper(part) : null] }`;

function record(configuration, steps, isSearching) {
  let branches = new Set();
  const engine = new Engine({
    isSearching,
    onBranch: ({ file, start }, taken) => branches.add(`${file.name} ${start} ${taken}`),
  });
  return steps.map((step) => {
    branches = new Set();
    return { events: engine.step(configuration, step).events.map(({ event }) => event), branches };
  });
}

test("evaluation with the caches equals evaluation without", () => {
  const picks = fc.array(fc.tuple(fc.constantFrom("apply", "apply", "plan", "destroy"), fc.nat(3), fc.nat()), {
    minLength: 8,
    maxLength: 12,
  });
  const property = fc.property(switchedModules, picks, ({ files, everyInput }, picked) => {
    const configuration = configurationFrom({ ...files, "changing.tf": CHANGING });
    // A few sets of inputs, so that each comes up again.
    const steps = picked.map(([action, few]) => ({ do: action, vars: everyInput[picked[few][2] % everyInput.length] }));
    expect(record(configuration, steps, true)).toEqual(record(configuration, steps, false));
  });
  fc.assert(property, { ...RUNS, unbiased: true });
});
