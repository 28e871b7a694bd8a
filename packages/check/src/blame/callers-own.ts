import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { callerIn, type Move } from "../lifecycle/move.js";

/**
 * What the cloud makes of new ids is no matter of how they are passed. Nor can a module do without counting what it
 * looks up, so a `depends_on` that makes that unknown is the caller's to drop.
 */
export function isCallersOwn({ cause }: Failure, move: Move): boolean {
  const caller = callerIn(move);
  return caller !== undefined && (cause !== "evaluation" || caller.dependsOn === true);
}
