import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { property as searched } from "../../properties/built-in/apply-succeeds.js";
import { adviceOnFailure } from "../../properties/failure-advice.js";
import type { Property } from "../../properties/property.js";
import { complaintOf } from "../../properties/step-failure.js";

/** The inputs of a rehearsal are the user's own, so nothing that they meet is excused. */
export const realFailures = ({ outcome }: PlayedStep): Failure[] =>
  outcome.failures.filter(({ cause }) => cause !== "injected");

/** The reader owns the stack, so what a search would ask a module's author to allow, the reader can just do. */
export function adviceOnRealFailure(evidence: Evidence): string | undefined {
  const { cause, refusal } = evidence.breach.failure ?? {};
  if (cause === "input") return "Give the inputs that the real apply has, with --var or --var-file.";
  if (cause === "prevent-destroy") return "Take back what deletes it, or add a moved block if it has only moved.";
  if (refusal?.guard !== "protection" && refusal?.guard !== "not-empty") return adviceOnFailure(evidence);
  return `If it is meant to go, change ${refusal.paths.join(" and ") || "what protects it"} in an apply of its own first.`;
}

export const applySucceeds: Property = {
  ...searched,
  judges: () => true,
  judge: (played) => realFailures(played).map((failure) => ({ ...complaintOf(failure), severity: "error" })),
  advice: adviceOnRealFailure,
};
