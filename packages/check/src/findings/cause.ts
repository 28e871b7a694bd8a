import { positionOf, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { createsFirstAmong } from "@tfsim/sim/engine/graph/graph.js";
import { habitsOf } from "../inputs/callers.js";
import { changedNames, sameData } from "../inputs/data.js";
import { stateOf } from "../inputs/value-state.js";
import {
  blocksRead,
  collidesWhenForced,
  type Evidence,
  lastReaction,
  type TracedCulprit,
  tracedCulprits,
} from "../lifecycle/evidence.js";
import { callerIn, isDrift } from "../lifecycle/move.js";
import { eventsOf, type PlayedStep } from "../lifecycle/played-step.js";
import { lineOf } from "./location.js";

/** Names for what lies behind a breach. One change of the module would mend all breaches that share a name. */
export type Cause = readonly string[];

export const isSameCause = (one: Cause, other: Cause): boolean => one.some((name) => other.includes(name));

/** The blocks whose `create_before_destroy` made a replacement collide with the object that it replaces. */
function createsFirstFor({ breach: { address = "", failure }, last }: Evidence): string[] {
  const isCreatedFirst = eventsOf([last], "change-planned").some(
    ({ event }) => event.address === address && event.action === "replace-create-first",
  );
  const resources = last.version.configuration.graph?.resources;
  const own = resources?.get(withoutKeys(address));
  if (failure?.refusal?.kind !== "exists" || !isCreatedFirst || !resources || !own) return [];
  return [...resources].flatMap(([block, node]) => (createsFirstAmong([node]).has(own) ? `first ${block}` : []));
}

/** The variables that were left without a value or a key, or the blocks that have no instances. */
function lacking(culprit: TracedCulprit, error: string, { last: { version, inputs } }: Evidence): string[] {
  const value = unmark(culprit.value);
  if (isNull(value) || value === "") {
    const isUnset = (name: string): boolean => (version.space.valueOf(inputs, name) ?? "") === "";
    return variablesIn(culprit.origins).flatMap((name) => (isUnset(name) ? `unset ${name}` : []));
  }
  const blocks = blocksRead(culprit);
  if (value instanceof Mapping && blocks.length === 0) {
    return variablesIn(culprit.origins).map((name) => `${error} in ${name}`);
  }
  const parts = value instanceof Sequence ? value.items : value instanceof Mapping ? value.keys : undefined;
  return parts?.length === 0 ? blocks.map(({ address }) => `${error} for want of ${address}`) : [];
}

/** The value that was indexed, as when several lines index one resource that is not there. */
function indexedName({ range }: TracedCulprit, error: string): string[] {
  const name = textOf(range).replace(/\[[\s\S]*/, "");
  return /^[\w-]+(\.[\w-]+)+$/.test(name) ? [`${error} about ${name} in ${range.file.name}`] : [];
}

/** The line without the names of variables and blocks, as when one mistake is pasted into several blocks. */
function pastedForm(range: SourceRange): string {
  return lineOf(range)
    .text.replace(/(\.[\w-]+)+/g, "")
    .replace(/\s+/g, "");
}

/** A second plan changes the same arguments in many blocks, as when a `timestamp()` is among the common tags. */
function changedAlike({ breach, last }: Evidence): string[] {
  const change = eventsOf([last], "change-planned").find(({ event }) => event.address === breach.address)?.event;
  return change?.attributes?.length ? [`${change.attributes} never settle`] : [];
}

/** The list whose elements move along under several counted blocks. */
function shiftedBy({ breach: { failure }, history, last }: Evidence): string[] {
  const isShifted =
    failure?.refusal?.kind === "exists" && /\[\d+\]$/.test(failure.address ?? "") && history.some(isChange);
  const before = history.findLast(({ inputs }) => !sameData(inputs, last.inputs));
  return isShifted && before ? [`a shift in ${changedNames(before.inputs, last.inputs)}`] : [];
}

/** Of two blocks with one name, either may come second. */
function rivalsOf({ breach: { failure }, last: { outcome } }: Evidence): string[] {
  const { kind, blockers = [] } = failure?.refusal ?? {};
  const holders = [...outcome.world.state.resources.values()].filter(({ object }) => blockers.includes(object));
  const pairs = holders.map(({ address }) => [address, failure?.address ?? ""].map(withoutKeys).sort());
  return kind === "exists" ? pairs.map((pair) => `one name for ${pair}`) : [];
}

/** One lock stops many operations, and one rule many blocks of a type that the same things stand in the way of. */
function refusedAlike({ breach: { failure }, last: { outcome, version } }: Evidence): string[] {
  const { guard, rule, blockers = [] } = failure?.refusal ?? {};
  const type = version.flow.sites.declarationOf(failure?.address)?.resource.type;
  if (rule === "needs") return [`what a ${type} needs`];
  const typeOf = (object: ObjectId): string | undefined => outcome.before.cloud.objects.get(object)?.type;
  if (failure?.refusal?.kind === "in-use") return blockers.map((object) => `${type} used by ${typeOf(object)}`);
  if (guard === "protection" || guard === "not-empty") return [`the guard ${guard}`];
  if (guard !== "lock") return [];
  const locks = outcome.before.state.resources.merge(outcome.world.state.resources);
  return [...locks.values()].flatMap(({ object, address }) =>
    blockers.includes(object) ? `locked by ${withoutKeys(address)}` : [],
  );
}

/** Many pairs of blocks of the same two types fight over a setting, as inline and separate rules do. */
function foughtAlike(evidence: Evidence): string[] {
  const { event, world } = lastReaction(evidence) ?? {};
  if (event?.rule !== "one-owner" || !world) return [];
  const typeOf = (object: ObjectId): string | undefined =>
    (world.cloud.objects.get(object) ?? evidence.last.outcome.before.state.resources.get(event.address ?? ""))?.type;
  return [`a fight of ${[event.object, event.by].map(typeOf).sort()}`];
}

export function causeOf(evidence: Evidence): Cause {
  const { failure, range, key, property, address } = evidence.breach;
  // What one lifecycle does to several objects, such as a list that shifts under several blocks, is told once.
  const lifecycle = JSON.stringify(evidence.history.map(({ move }) => move));
  if (!failure || !range)
    return [
      key,
      ...habitsOf(callerIn(evidence.last.move) ?? {}),
      ...(range && evidence.history.some(isChange)
        ? [`${property} in ${lifecycle}`, `${address} in ${lifecycle}`]
        : []),
      ...(property === "no-needless-replacement" && evidence.history.some(({ move }) => isDrift(move))
        ? [`${property} after drift`]
        : []),
      ...(property === "converges" ? [...changedAlike(evidence), ...foughtAlike(evidence)] : []),
    ];
  const { flow } = evidence.last.version;
  const { code } = failure.diagnostic;
  const whole = flow.enclosing(flow.sites.siteOf(failure.address), range).at(-1)?.expression.range;
  const culprits = tracedCulprits(evidence);
  const kinds = culprits.map(({ value }) => stateOf(value));
  return [
    `at ${range.file.name}:${positionOf(range).line}`,
    ...(whole ? [`${code} within ${whole.file.name} ${whole.start}`, `${code} ${kinds} in ${pastedForm(range)}`] : []),
    ...culprits.slice(0, 1).flatMap((culprit) => indexedName(culprit, code)),
    ...culprits.flatMap((culprit) => lacking(culprit, code, evidence)),
    ...createsFirstFor(evidence),
    ...habitsOf(callerIn(evidence.last.move) ?? {}),
    ...shiftedBy(evidence),
    ...rivalsOf(evidence),
    ...refusedAlike(evidence),
    ...(collidesWhenForced(evidence) ? ["a name that a tainted object holds"] : []),
  ];
}

const isChange = ({ move }: PlayedStep, index: number, history: readonly PlayedStep[]): boolean =>
  move.inputs !== undefined && history.slice(0, index).some((earlier) => earlier.move.inputs);
