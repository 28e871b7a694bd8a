// Breaches that come of what tfsim answered for a lookup, though no expression fails on it.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { type Origin, type Read, readsIn } from "@tfsim/core/flow/trace.js";
import type { World } from "@tfsim/events/world.js";
import { type Evidence, refusedArguments } from "../lifecycle/evidence.js";
import { eventsOf, movesIn } from "../lifecycle/played-step.js";
import { blocksInvolved } from "./guesses.js";
import { isUnchanged } from "./last-change.js";
import { behindChanges } from "./stand-ins.js";

/** The lookups that were given an invented answer about an object which the stack has created since. */
function overtakenLookups({ history, last }: Evidence): Set<string> {
  const isOwn = ({ state }: World, id: unknown): boolean =>
    typeof id === "string" && state.resources.some(({ value }) => value.get("id") === id);
  const early = eventsOf(history, "data-read").filter(({ event: { data }, world }) => {
    const id = data.value.get("id");
    return !isOwn(world, id) && isOwn(last.outcome.before, id);
  });
  return new Set(early.map(({ event }) => withoutKeys(event.data.address)));
}

/** With the same inputs throughout, an object changes because such a lookup now has its real answer. */
export function followsOvertakenLookup(evidence: Evidence): boolean {
  if (evidence.breach.failure || !isUnchanged(evidence)) return false;
  const overtaken = overtakenLookups(evidence);
  if (overtaken.size === 0) return false;
  const reads = readsIn(behindChanges(evidence, blocksInvolved(evidence)));
  return reads.some(({ declaration }) => overtaken.has(declaration.address));
}

/** A first apply asks for two objects of one name, which comes from a lookup of an unknown type. */
export function collidesOnInventedName({ breach: { failure }, history, last: { version } }: Evidence): boolean {
  if (failure?.refusal?.kind !== "exists" || movesIn(history).length > 1) return false;
  const origins: Origin[] = refusedArguments(failure, version).flatMap((trace) => [...trace.origins]);
  const isInvented = ({ declaration, attribute = "" }: Read): boolean =>
    declaration.resource.mode === "data" &&
    version.typeOf(declaration)?.guesses.schema === true &&
    !version.configuration.answers.isGiven(declaration.address, attribute);
  return readsIn(origins).some(isInvented);
}
