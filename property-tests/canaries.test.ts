import { evolve } from "@tfsim/events/evolve.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lifecycles, Player } from "./generators/lifecycle.js";
import { missingInOutputs } from "./generators/oracles.js";
import {
  danglingInEngine,
  missingFromState,
  missingWhenSettled,
  missingWhenSettledButForLookups,
  unnoticedByEngine,
} from "./generators/output-rules.js";

// Each of these is a defect that the generators must find with no help. If one goes quiet, they have lost their reach.

const finds = (isBroken) =>
  fc.check(
    fc.property(lifecycles, (lifecycle) => !isBroken(lifecycle)),
    { seed: 1, numRuns: 5000, unbiased: true, endOnFailure: true },
  );

function expectCounterexample(isBroken) {
  const { failed, errorInstance } = finds(isBroken);
  expect(failed).toBe(true);
  expect(errorInstance.message).toBe("Property failed by returning false");
}

describe("each assertion about outputs can fail", () => {
  const player = new Player();
  const breaks = (assertion, played) => assertion([...missingInOutputs(played)]).length > 0;

  /** The run as a faulty engine would have had it. `rewrite` gives another event, or nothing to drop it. */
  function rewritten(lifecycle, rewrite) {
    let world = EMPTY_WORLD;
    return player.play(lifecycle).played.map(({ step, outcome }) => {
      const events = outcome.events.flatMap(({ position, event: original }) => {
        const event = rewrite(original, world);
        if (!event) return [];
        world = evolve(world, event);
        return { position, event, world };
      });
      return { step, outcome: { ok: outcome.ok, events } };
    });
  }

  test.each([missingFromState, danglingInEngine])("terraform breaks %o at the end of a step", (rule) => {
    const atEnds = (moments) => rule(moments.filter(({ endsStep }) => endsStep));
    expectCounterexample((lifecycle) => breaks(atEnds, player.play(lifecycle).played));
  });

  // Terraform 1.15.5 and OpenTofu 1.11.5 both end this apply with the old id in the output.
  test("terraform leaves a dead id in an output after a successful full apply, through a lookup", () => {
    const files = {
      "main.tf": `
        resource "lab_object" "found" { name = "found" }
        locals { name = lab_object.found.name }
        data "lab_object" "lookup" { name = local.name }
        output "copied" { value = data.lab_object.lookup.id }
      `,
    };
    const steps = [
      { do: "apply", target: ["lab_object.found"] },
      { do: "apply", replace: ["lab_object.found"] },
    ];
    const outcomes = player.repeat(
      steps.map((step) => ({ step, files })),
      0,
    );
    const played = steps.map((step, index) => ({ step, outcome: outcomes[index] }));
    expect([breaks(missingWhenSettled, played), breaks(missingWhenSettledButForLookups, played)]).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    ["never withdrew an output", "destroy", (event) => event.type !== "output-withdrawn" && event],
    ["never updated an output", "apply", (event, { state }) => !state.outputs.has(event.output?.name) && event],
  ])("an engine that %s is caught after a successful %s", (_, action, rewrite) => {
    const afterAction = (moments) => missingWhenSettledButForLookups(moments.filter(({ step }) => step.do === action));
    expectCounterexample((lifecycle) => breaks(afterAction, rewritten(lifecycle, rewrite)));
  });

  test("an engine that lost track of what outputs read", () => {
    const forget = (event) => (event.output ? { ...event, output: { ...event.output, sources: [] } } : event);
    expectCounterexample((lifecycle) => breaks(unnoticedByEngine, rewritten(lifecycle, forget)));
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
