// The simulated cloud's operations, which the engine and `confirm` both call. Each is pure: it says what comes of a
// request, and the caller records that as events.
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { holdersOf } from "@tfsim/events/cloud.js";
import type { CloudReacted } from "@tfsim/events/events.js";
import { type Links, NO_LINKS } from "@tfsim/events/world.js";
import { type ManagedType, Refusal, type Request } from "../provider.js";
import { afterWrite } from "./after-write.js";
import { holds } from "./conditions.js";
import { deletionOf } from "./deletion.js";
import { keysOwned } from "./keys.js";
import { absenceRefusal, nameRefusal, operationRefusal } from "./refusals.js";
import { duplicateRefusal } from "./shared-settings.js";

export interface WrittenObject {
  readonly value: Mapping;
  readonly links: Links;
  /** To be recorded straight after the write, with nothing in between. */
  readonly reactions: readonly CloudReacted[];
  /** It takes a name that a rule leaves free until the operations beside it are done. */
  readonly isLate?: boolean;
}

const NO_REACTIONS: readonly CloudReacted[] = [];

function write(
  type: ManagedType,
  prior: Mapping | undefined,
  planned: Mapping,
  request: Request,
): WrittenObject | Refusal {
  const { rules } = type;
  const value = type.apply(prior, planned, request);
  if (value instanceof Refusal) return value;
  if (!rules) return { value, links: NO_LINKS, reactions: NO_REACTIONS };
  const { lists, short } = rules;
  if (rules.isSimple)
    return short.refusal(prior, value, request) ?? { value, links: short.links(value), reactions: NO_REACTIONS };
  const situation = rules.placed(rules.situation(value, request, prior), planned);
  const refusal =
    (request.isWaived && !prior ? undefined : operationRefusal(lists, prior ? "update" : "create", situation)) ??
    nameRefusal(lists, "create", situation, planned) ??
    short.refusal(prior, value, request) ??
    (request.isWaived ? undefined : absenceRefusal(lists, situation)) ??
    (prior ? undefined : duplicateRefusal(lists, situation));
  if (refusal) return refusal;
  const links = rules.links(situation);
  const isLate =
    !prior &&
    lists.names?.some(
      (name) => name.waits && holds(name.when, situation) && keysOwned("name", name, situation).length > 0,
    );
  return { value, links, reactions: afterWrite(rules, { ...situation, links }), isLate };
}

/** `request.object` is the identity that the new object gets. */
export function createObject(type: ManagedType, planned: Mapping, request: Request): WrittenObject | Refusal {
  return write(type, undefined, planned, request);
}

export function updateObject(
  type: ManagedType,
  prior: Mapping,
  planned: Mapping,
  request: Request,
): WrittenObject | Refusal {
  const isRevived = type.rules?.lists.parents?.some(({ revived }) => revived);
  if (type.stateOnly || isRevived || request.cloud.objects.has(request.object))
    return write(type, prior, planned, request);
  return new Refusal("not-found", "it no longer exists, so it cannot be updated.");
}

/** What the cloud holds, with its marks. Nothing for an object that has gone. */
export function readLiveObject(type: ManagedType | undefined, request: Request): Mapping | Refusal | undefined {
  const value = request.cloud.objects.get(request.object)?.value;
  const rules = type?.rules;
  if (!value || !rules?.guardsReads) return value;
  return operationRefusal(rules.lists, "read", rules.situation(unmarkDeep(value) as Mapping, request)) ?? value;
}

/** Gives what is to be recorded straight after the delete. That of an object that has gone succeeds. */
export function deleteObject(type: ManagedType | undefined, request: Request): readonly CloudReacted[] | Refusal {
  const { cloud, object } = request;
  const live = cloud.objects.get(object);
  const rules = type?.rules;
  if (!live || !rules || (rules.isSimple && holdersOf(cloud, object).length === 0)) return NO_REACTIONS;
  const situation = rules.situation(unmarkDeep(live.value) as Mapping, request);
  return (
    operationRefusal(rules.lists, "delete", situation) ??
    nameRefusal(rules.lists, "delete", situation) ??
    deletionOf(rules, situation)
  );
}
