import fc from "fast-check";
import { describePlayed, lifecycles } from "./lifecycle.js";

export const RUNS = { seed: Number(process.env.TFSIM_SEED ?? 1), numRuns: Number(process.env.TFSIM_RUNS ?? 120) };

/** Checks random lifecycles. A failure is shrunk, and shows its configuration and steps. */
export function forAll(player, check, runs = RUNS) {
  const property = fc.property(lifecycles, (lifecycle) => {
    const { simulation, played } = player.play(lifecycle);
    try {
      check({ simulation, played, outcomes: played.map(({ outcome }) => outcome), lifecycle });
    } catch (error) {
      error.message += `\n${describePlayed(played)}`;
      throw error;
    }
  });
  fc.assert(property, { ...runs, unbiased: true });
}
