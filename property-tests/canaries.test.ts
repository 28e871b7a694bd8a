import fc from "fast-check";
import { expect, test } from "vitest";
import { lifecycles, Player } from "./generators/lifecycle.js";
import { deadIdInOutput } from "./generators/oracles.js";

// Each of these is a defect that the generators must find with no help. If one goes quiet, they have lost their reach.

const finds = (isBroken) =>
  fc.check(
    fc.property(lifecycles, (lifecycle) => !isBroken(lifecycle)),
    { seed: 1, numRuns: 5000, endOnFailure: true },
  );

function expectCounterexample(isBroken) {
  const { failed, errorInstance } = finds(isBroken);
  expect(failed).toBe(true);
  expect(errorInstance.message).toBe("Property failed by returning false");
}

test("under terraform, an output is left holding a dead id", () => {
  const player = new Player();
  expectCounterexample((lifecycle) => {
    const outcomes = player.play(lifecycle).played.map(({ outcome }) => outcome);
    // Terraform promises nothing in the middle of a step, so only the ends of steps are looked at.
    const settled = outcomes.map(({ events }) => ({
      events: events.map((recorded) => ({ ...recorded, world: events.at(-1).world })),
    }));
    return deadIdInOutput(settled) !== undefined;
  });
});

test.each([
  { defect: "cautious-try", control: "terraform", step: "destroy", label: /^Provider is not configured/ },
  { defect: "separate-refresh", control: "terraform", step: "apply", label: /^Error in function call/ },
  { defect: "destroy-evaluates-outputs", control: "terraform", step: "destroy", label: /not found for variable/ },
  { defect: "each-value-on-destroy", control: "sound", step: "apply", label: /^each\.value cannot be used/ },
  { defect: "a null for an empty map", control: "sound", step: "destroy", label: /^Invalid function argument/ },
])("$defect fails a step that has no fault, and that passes under $control", ({ defect, control, step, label }) => {
  const quirks = defect.includes(" ") ? [] : [defect];
  const eachValueOnDestroy = defect === "each-value-on-destroy";
  const [broken, whole] = [new Player({ quirks }, { eachValueOnDestroy }), new Player({ profile: control })];
  expectCounterexample((lifecycle) => {
    const { played } = broken.play(lifecycle);
    const failing = played.findIndex(
      (one) =>
        one.step.do === step && !one.step.faults && label.test(one.outcome.failures[0]?.diagnostic.summary ?? ""),
    );
    return failing >= 0 && whole.repeat(played, lifecycle.seed)[failing].ok;
  });
});
