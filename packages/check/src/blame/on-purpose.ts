// What an author writes in order to have the very effect that a property objects to.

import { isNewEachTime } from "@tfsim/core/flow/calls.js";
import { callsIn, type Trace } from "@tfsim/core/flow/trace.js";
import { type Evidence, gatesOf } from "../lifecycle/evidence.js";
import type { Doubt } from "./doubts.js";

/** Arguments that are there to have something done again. */
export const TRIGGERS = /^(?:triggers|triggers_replace|keepers)$/;

/** That `bcrypt` is new each time too comes as a surprise. */
const readsClock = ({ origins }: Trace): boolean =>
  callsIn(origins).some((call) => isNewEachTime(call) && call.args.length === 0);

/** Whoever writes `timestamp()` mostly knows that it is new each time. In a trigger, that is the point. */
function changesEachTime({ breach: { property, address = "" }, last: { version } }: Evidence): Doubt[] {
  if (property !== "converges") return [];
  const { flow } = version;
  const own = flow.sites.declarationOf(address);
  const moving = flow.arguments.filter(({ declaration, trace }) => declaration === own && readsClock(trace));
  const isFarFetched = moving.some(({ name }) => TRIGGERS.test(name));
  return moving.length > 0
    ? [{ assumes: "that it is not meant to change in every apply", isFarFetched, isCommon: true }]
    : [];
}

/** A lock that the caller switches on is there to stop a destroy, and so may be a bucket that does not empty itself. */
function guardsAgainstDestroy({ breach: { failure }, last: { move, outcome, version } }: Evidence): Doubt[] {
  const { guard, blockers = [] } = failure?.refusal ?? {};
  const isDestroy = move.step.do === "destroy";
  if (guard === "not-empty" && isDestroy)
    return [{ assumes: "that what it holds is not meant to be kept", isFarFetched: false, isCommon: true }];
  // In an apply, only a lock that comes with this very change is expected to be in the way.
  const locks = [...(isDestroy ? outcome.before : outcome.world).state.resources.values()].filter(
    ({ object }) => blockers.includes(object) && (isDestroy || object > outcome.before.lastObject),
  );
  const switches = locks.flatMap(({ address }) => {
    const lock = version.flow.sites.declarationOf(address);
    return lock ? gatesOf(lock, version) : [];
  });
  const flag = switches.find((name) => version.space.partOf(name).type === "bool");
  return guard === "lock" && flag
    ? [{ assumes: `that callers may delete objects while var.${flag} is on`, isFarFetched: true }]
    : [];
}

export const doubtsAboutPurpose = (evidence: Evidence): Doubt[] => [
  ...changesEachTime(evidence),
  ...guardsAgainstDestroy(evidence),
];
