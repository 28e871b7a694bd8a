import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { property as converges } from "../../properties/built-in/converges.js";
import { about, type Complaint, type Property } from "../../properties/property.js";
import { complaintOf } from "../../properties/step-failure.js";
import { adviceOnRealFailure, realFailures } from "./apply-succeeds.js";

/** What is known of a complaint that is made after a crash, where the same after a whole apply has this key. */
export const afterCrash = (key: string): string => `recovers ${key}`;

/** It is given the apply after a crash, and the plan after that. */
function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const complaints = [...realFailures(played).map(complaintOf), ...(converges.judge?.(played, history) ?? [])];
  return complaints.map((complaint) => ({ ...complaint, key: afterCrash(complaint.key), severity: "warning" }));
}

export const recovers: Property = {
  name: "recovers",
  promise: "After any fault or interruption, applying again succeeds and converges.",
  severity: "warning",
  judges: () => true,
  judge,
  advice: adviceOnRealFailure,
};

/** Any create can end so, and no configuration can help it. */
export function untrackedNote({ address }: TrackedObject, crashed: PlayedStep, collides: boolean): Breach {
  const place = about(recovers, crashed, address);
  return {
    ...place,
    key: `${place.key} untracked`,
    property: recovers.name,
    severity: "note",
    summary: `A failed create can leave ${withoutKeys(address)} untracked`,
    detail: collides ? "Applying again then fails, until it is imported." : "Applying again then makes a second one.",
  };
}
