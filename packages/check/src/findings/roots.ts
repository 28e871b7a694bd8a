import { withoutKeys } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import { createsFirstAmong } from "@tfsim/sim/engine/graph/graph.js";
import { blocksRead, type Evidence, type TracedCulprit, tracedCulprits } from "../blame/evidence.js";
import { eventsOf } from "../properties/property.js";

/** The blocks whose `create_before_destroy` made a replacement collide with the object that it replaces. */
function createsFirstFor({ violation: { address = "", failure }, last }: Evidence): string[] {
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

/** Names for what lies behind a failure. Findings that share one have, to their reader, a single cause. */
export function rootsOf(evidence: Evidence): string[] {
  const { violation, last } = evidence;
  const { failure, range, summary, detail } = violation;
  if (!failure) return [];
  const { flow } = last.version;
  const error = `${summary} ${detail}`;
  const whole = range && flow.enclosing(flow.sites.siteOf(failure.address), range).at(-1)?.expression.range;
  return [
    ...(whole ? [`${error} within ${whole.file.name} ${whole.start}`] : []),
    ...tracedCulprits(evidence).flatMap((culprit) => lacking(culprit, error, evidence)),
    ...createsFirstFor(evidence),
  ];
}
