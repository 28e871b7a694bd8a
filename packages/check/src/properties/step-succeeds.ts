// apply-succeeds, refresh-succeeds and destroy-succeeds. Not checked: a step that a fault or an interruption hit, a
// targeted one, and one that the module declined. The trial's verdict has sorted those out.
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { Property } from "./property.js";

/** Which command met the failure is no part of its cause. */
export function causeOf({ diagnostic: { summary, range }, refusal }: Failure): string {
  return [summary, refusal?.kind, range?.file.name, range?.start].join(" ");
}

export const stepSucceeds: Property = ({ blamed, move: { step } }) =>
  blamed.map((failure) => ({
    // A plan is the first half of an apply.
    property: `${step.do === "refresh" || step.do === "destroy" ? step.do : "apply"}-succeeds`,
    severity: "error",
    cause: causeOf(failure),
    summary: failure.diagnostic.summary,
    detail: failure.diagnostic.detail,
    range: failure.diagnostic.range,
    address: failure.address,
    failure,
  }));
