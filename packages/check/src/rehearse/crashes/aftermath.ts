import type { TrackedObject } from "@tfsim/events/world.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { Move } from "../../lifecycle/move.js";
import { breachesOf, type Property } from "../../properties/property.js";
import type { Trial } from "../../search/trial.js";
import { applySucceeds } from "../properties/apply-succeeds.js";
import { recovers } from "../properties/recovers.js";
import { rollsBack } from "../properties/rehearsed.js";
import { lastOf, next, succeeded, varied } from "../steps.js";
import type { Part } from "./parts.js";
import type { CrashPoint } from "./points.js";
import { untrackedIn } from "./state-commands.js";

/** A breach that a crash point leads to. */
export interface Trouble {
  readonly breach: Breach;
  /** Ends with the step that shows it. */
  readonly shown: Trial;
  /** Ends with the apply that the user is stuck after. */
  readonly applied: Trial;
  readonly crashed: Trial;
}

export interface Aftermath {
  readonly crashed: Trial;
  readonly untracked?: TrackedObject;
  readonly troubles: readonly Trouble[];
}

/** Crashes the change, and from there applies it again and, apart from that, goes back. */
export function aftermathOf(point: CrashPoint, part: Part, revert: Move | undefined): Aftermath {
  const { options } = part.own(point) as CrashPoint;
  const crashed = part.start.after(varied(lastOf(part.applied).move, options));
  const [untracked] = untrackedIn(crashed);
  if (untracked) return { crashed, untracked, troubles: [] };
  const troublesOf = (property: Property, applied: Trial, shown = applied): Trouble[] =>
    breachesOf([property], shown.history).map((breach) => ({ breach, shown, applied, crashed }));
  const again = next(crashed);
  const [fault] = options.faults ?? [];
  const troubles = [
    // All that need not wait for the failed operation has gone ahead, as it would if that one were merely slow.
    ...(fault && !fault.leaves ? troublesOf(applySucceeds, crashed) : []),
    ...troublesOf(recovers, again, succeeded(again) ? next(again, { do: "plan" }) : again),
    ...(revert ? troublesOf(rollsBack, crashed.after(revert)) : []),
  ];
  return { crashed, troubles };
}
