import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { REFACTORINGS } from "../../test-support/refactorings.js";
import { actionsInJson, savedPlanOn } from "./real-plans.js";

describe.each(BINARIES)("with the moved blocks of a rehearsal, $name", ({ profile, path, missing }) => {
  const load = (files) => configurationFrom(files, { profile });

  test.skipIf(missing).for(REFACTORINGS)("deletes nothing for $name", { timeout: 0 }, async ({ before, after }) => {
    const { moved, movedBlocks } = rehearse(load(after), { from: load(before) });
    const steps = [
      { configuration: load(before), step: { do: "apply" } },
      { configuration: load({ ...after, "moved.tf": movedBlocks.join("\n") }), step: { do: "plan" } },
    ];
    const actions = actionsInJson(JSON.parse(await savedPlanOn(path, { steps }, 1)));
    expect(actions.filter((action) => !action.startsWith("create "))).toEqual(
      moved.map(({ to }) => `move ${to}`).sort(),
    );
    expect(moved).not.toEqual([]);
  });
});
