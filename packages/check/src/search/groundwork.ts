// A stack that grew block by block may have a `count` that no plan from an empty state knows.
import { readsIn } from "@tfsim/core/flow/trace.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { GROWN } from "../inputs/circumstances.js";
import { unknownRepetitionIn } from "../lifecycle/evidence.js";
import type { Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/** The blocks that must be applied before these failures' instances can be listed. */
export function targetsFor(failures: readonly Failure[], { flow }: ModuleVersion): string[] {
  const reads = failures.flatMap((failure) => {
    const culprit = unknownRepetitionIn(failure);
    return culprit ? readsIn(flow.traceOf(flow.sites.siteOf(failure.address), culprit.range).origins) : [];
  });
  const targets = reads.map(({ declaration: { site, address } }) =>
    site.guessed ? site.prefix.slice(0, -1) : address,
  );
  return [...new Set(targets)].sort();
}

/** The targeted apply that whoever runs such a stack would make, after this step has failed for want of it. */
export function groundworkFor({ move, inputs, outcome, version }: PlayedStep): Move | undefined {
  const { step } = move;
  if (!inputs[GROWN] || (step.do !== "apply" && step.do !== "plan") || (step.target && !move.isGroundwork))
    return undefined;
  const target = targetsFor(outcome.failures, version);
  if (target.length === 0) return undefined;
  return { step: { do: "apply", schedule: 0, target }, version: move.version, inputs, isGroundwork: true };
}
