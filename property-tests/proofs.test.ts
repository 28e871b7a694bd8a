// What the solver calls impossible never happens, whichever inputs a module is given.
import { aimAt } from "@tfsim/check/aim/aim.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RUNS } from "./generators/for-all.js";
import { switchedModules } from "./generators/switched-modules.js";

const MOST_INPUTS = 200;

const placeOf = (range) => `${range.file.name}:${range.start} ${textOf(range)}`;

function nameOf(goal) {
  if (goal.kind === "resource") return `creates ${goal.address}`;
  if (goal.kind === "branch") return `takes ${goal.taken} at ${placeOf(goal.range)}`;
  return goal.reference && `fails at ${placeOf(goal.reference.range)}`;
}

/** The reference that an error is about. A function blames the call or an argument, and an index its step. */
function referenceBehind({ code, range }, goals) {
  const blames = ({ reference, range: own }) => {
    if (reference.kind !== "call") return [own];
    if (code === "invalid-function-argument") return reference.args.map((argument) => argument.range);
    return code === "error-in-function-call" ? [reference.range] : [];
  };
  return goals.find((goal) => range && goal.reference && blames(goal).map(placeOf).includes(placeOf(range)));
}

/** A place may stand for several goals, and is impossible if they all are. */
function impossibleIn(version) {
  const aim = aimAt(version);
  const possible = aim.goals.filter(({ when }) => aim.solve(when, version.starts.bare) !== "impossible").map(nameOf);
  return aim.goals.map(nameOf).filter((name) => name && !possible.includes(name));
}

function happenings(version, vars) {
  const taken = [];
  const onBranch = (range, way) => taken.push(`takes ${way} at ${placeOf(range)}`);
  const { events, failures } = new Engine({ onBranch }).step(version.configuration, { do: "apply", vars });
  // After one error, others follow from the value that stands in for what failed.
  const failed = failures.length === 1 && referenceBehind(failures[0].diagnostic, aimAt(version).goals);
  if (failures.length > 0) return failed ? [nameOf(failed)] : [];
  const created = events.filter(({ event }) => event.type === "resource-created");
  return [...taken, ...created.map(({ event }) => `creates ${withoutKeys(event.resource.address)}`)];
}

test("trying every input never contradicts a proof", () => {
  const seen = { proofs: 0, failures: 0 };
  const modules = switchedModules.filter(({ everyInput }) => everyInput.length <= MOST_INPUTS);
  const property = fc.property(modules, ({ files, everyInput }) => {
    const configuration = configurationFrom(files);
    fc.pre(configuration.diagnostics.length === 0);
    const version = setupOf(configuration, {}).versions.current;
    const impossible = impossibleIn(version);
    seen.proofs += impossible.filter((name) => name.startsWith("fails")).length;
    for (const vars of everyInput) {
      const happened = happenings(version, vars);
      seen.failures += happened.filter((name) => name.startsWith("fails")).length;
      expect(
        happened.filter((name) => impossible.includes(name)),
        `${JSON.stringify(vars)}\n${files["main.tf"]}`,
      ).toEqual([]);
    }
  });
  fc.assert(property, { ...RUNS, unbiased: true });
  expect(seen.proofs).toBeGreaterThan(RUNS.numRuns / 4);
  expect(seen.failures).toBeGreaterThan(RUNS.numRuns);
});
