// The property that the project exists for. `npm run soak` runs this file at length.
import { expect, test } from "vitest";
import { forAll, RUNS } from "./generators/for-all.js";
import { Player } from "./generators/lifecycle.js";
import { changesObjects, missingInOutputs } from "./generators/oracles.js";
import {
  danglingInEngine,
  missingFromState,
  missingWhenSettled,
  missingWhenSettledButForLookups,
  unnoticedByEngine,
} from "./generators/output-rules.js";

function isComplete(played) {
  const stages = played.filter(({ stage }) => stage);
  const modify = stages.find(({ stage }) => stage === "modify");
  return stages.length === 4 && stages.every(({ outcome }) => outcome.ok) && changesObjects(modify.outcome);
}

/** It failed on the way, and not while it was planned. */
const hasFailedApply = (played) =>
  played.some(({ step, outcome }) => step.do === "apply" && outcome.plan && outcome.failures.length > 0);

const PROFILES = [
  ["terraform", [missingWhenSettledButForLookups, unnoticedByEngine]],
  ["opentofu", [missingWhenSettledButForLookups, unnoticedByEngine]],
  ["sound", [missingWhenSettled, missingFromState, danglingInEngine]],
];

test.for(PROFILES.map(([profile, rules], index) => ({ profile, rules, seed: RUNS.seed + index })))(
  "under $profile, apply, modify, apply and destroy leave no output that references a missing object",
  async ({ profile, rules, seed }, { annotate }) => {
    let [complete, alsoFailed] = [0, 0];
    const check = ({ played }) => {
      const moments = [...missingInOutputs(played)];
      for (const rule of rules) expect(rule(moments), rule.name).toEqual([]);
      if (isComplete(played)) complete++;
      if (isComplete(played) && hasFailedApply(played)) alsoFailed++;
    };
    forAll(new Player({ profile }), check, { ...RUNS, seed });

    await annotate(
      `Of ${RUNS.numRuns} lifecycles, ${complete} were complete, and ${alsoFailed} of those had a failed apply.`,
    );
    expect(complete / RUNS.numRuns).toBeGreaterThanOrEqual(0.6);
    expect(alsoFailed / RUNS.numRuns).toBeGreaterThanOrEqual(0.3);
  },
);
