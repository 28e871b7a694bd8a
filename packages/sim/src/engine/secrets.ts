import type { Secrets } from "@tfsim/events/secrets.js";
import type { Outcome } from "./outcome.js";

/** Adds all that is sensitive in a step, and in the state before it. */
export function addSecrets({ before, events, markedValues }: Outcome, secrets: Secrets): void {
  secrets.addState(before.state);
  for (const { event } of events) secrets.add(event);
  for (const value of markedValues) secrets.addValue(value);
}
