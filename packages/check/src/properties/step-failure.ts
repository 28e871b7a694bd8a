// Not checked: a step that a fault or an interruption hit, a targeted one, and one that the module declined.

import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { CommandStep } from "@tfsim/sim/engine/step.js";
import { keyOfFailure } from "../lifecycle/breach.js";
import { adviceOnFailure } from "./failure-advice.js";
import type { Complaint, Property } from "./property.js";

/** What the properties have in common that promise the success of these commands. */
export function succeeding(...commands: readonly CommandStep["do"][]): Pick<Property, "severity" | "judge" | "advice"> {
  return {
    severity: "error",
    judge: ({ blamed, move: { step } }) =>
      commands.some((command) => command === step.do) ? blamed.map(complaintOf) : [],
    advice: adviceOnFailure,
  };
}

export function complaintOf(failure: Failure): Complaint {
  const { summary, detail, range } = failure.diagnostic;
  // Protection that no caller can switch off may be just what the author wants.
  const severity = failure.refusal?.guard === "protection" || failure.isCloseCall ? "warning" : "error";
  return {
    severity,
    key: keyOfFailure(failure),
    summary,
    detail,
    range,
    address: failure.address,
    failure,
    ...(failure.isCloseCall && {
      assumes: ["that the provider stops retrying before the operation beside it is done"],
    }),
  };
}
