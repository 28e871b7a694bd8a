import { confirmScenario } from "@tfsim/cli/confirm/confirm.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { describePlayed, lifecycles, Player } from "../generators/lifecycle.js";
import { BATCH } from "./batch.js";

describe.each(BINARIES)("$name", ({ profile, path, missing }) => {
  const player = new Player({ profile }, { interrupts: false });

  async function disagreementOn(lifecycle) {
    const { played } = player.play(lifecycle);
    const { difference } = await confirmScenario({ steps: played }, { binary: path, seed: lifecycle.seed });
    return difference && `${describePlayed(played)}\n${JSON.stringify(difference, undefined, 1)}`;
  }

  /** The smallest form of one lifecycle that still disagrees, as far as time allows. */
  async function shrunk(seed, original) {
    let smallest = original;
    const property = fc.asyncProperty(lifecycles, async (lifecycle) => {
      const disagreement = await disagreementOn(lifecycle);
      smallest = disagreement ?? smallest;
      return !disagreement;
    });
    await fc.check(property, { seed, numRuns: 1, unbiased: true, interruptAfterTimeLimit: BATCH.shrinking * 1000 });
    return smallest;
  }

  // One test a lifecycle, so that a long batch goes on after a disagreement and gives a rate.
  const seeds = Array.from({ length: BATCH.lifecycles }, (_, run) => BATCH.seed * 100_000 + run);
  test.skipIf(missing).each(seeds)("agrees on lifecycle %i", { timeout: 0 }, async (seed) => {
    const [lifecycle] = fc.sample(lifecycles, { seed, numRuns: 1, unbiased: true });
    const disagreement = await disagreementOn(lifecycle);
    if (disagreement) expect.fail(await shrunk(seed, disagreement));
  });
});
