import { textOf } from "@tfsim/core/diagnostics.js";
import { type Declaration, withoutKeys } from "@tfsim/core/flow/site.js";
import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { blocksRead, type Evidence, lastReaction, type TracedCulprit, tracedCulprits } from "../lifecycle/evidence.js";
import { eventsOf } from "../lifecycle/played-step.js";

const MOST_SENTENCES = 4;
const at = (position: number): string => `(event ${position})`;

function whyReplaced({ reason, attributes = [] }: ChangePlanned): string {
  if (reason === "tainted") return "it is tainted";
  if (reason === "requested") return "-replace asks for it";
  if (reason === "triggered") return "replace_triggered_by asks for it";
  return `${attributes.join(" and ")} would change`;
}

function planned({ last, breach }: Evidence): string[] {
  return eventsOf([last], "change-planned").flatMap(({ event, position }) => {
    if (event.address !== breach.address || !event.reason) return [];
    const order = event.action === "replace-create-first" ? ", the new one first," : "";
    const inherits =
      order !== "" && !last.version.flow.sites.declarationOf(event.address)?.resource.createBeforeDestroy;
    return [
      `${event.address} is replaced${order} because ${whyReplaced(event)} ${at(position)}.`,
      ...(inherits ? ["It inherits create_before_destroy from a resource that depends on it."] : []),
    ];
  });
}

function deferredReads({ last }: Evidence, blocks: readonly string[]): string[] {
  return eventsOf([last], "change-planned")
    .filter(({ event }) => event.action === "read" && blocks.includes(withoutKeys(event.address)))
    .map(
      ({ event, position }) => `${event.address} is not read until apply, so its values are unknown ${at(position)}.`,
    );
}

function blocker({ history, breach }: Evidence, object: ObjectId): string[] {
  const made = eventsOf(history, "resource-created", "resource-failed", "resource-imported").find(
    ({ event }) => "resource" in event && event.resource.object === object,
  );
  if (!made || !("resource" in made.event)) return [];
  const { kind, rule } = breach.failure?.refusal ?? {};
  const taken = rule === "held-names" ? "is deleted, and still holds that name" : "still has that identity";
  const relation = kind === "exists" ? taken : kind === "in-use" ? "still names it" : "is in the way";
  return [`The ${made.event.resource.address} created earlier ${at(made.position)} ${relation}.`];
}

function reacted(evidence: Evidence): string[] {
  const { event, position = 0 } = lastReaction(evidence) ?? {};
  if (!event) return [];
  const maker = eventsOf(evidence.history, "resource-created", "resource-imported").find(
    (it) => it.event.resource.object === event.by,
  );
  const by = event.by === event.object ? "" : `, because of ${maker?.event.resource.address ?? "another object"}`;
  const what = event.now ? `changed the ${event.paths?.join(" and ") || "settings"} of` : "deleted";
  return event.remnant ? [] : [`The cloud ${what} ${event.address}${by} ${at(position)}.`];
}

function vanished({ history }: Evidence): string[] {
  return eventsOf(history, "cloud-drifted").flatMap(({ event, position }) =>
    event.address && !event.now ? `${event.address} was deleted outside Terraform ${at(position)}.` : [],
  );
}

function nulled({ history }: Evidence): string[] {
  return eventsOf(history, "resource-created", "resource-updated").flatMap(({ event, position }) =>
    (event.nulled ?? []).map(
      (name) =>
        `${event.resource.address} was configured with empty ${name}, and its provider stored null ${at(position)}.`,
    ),
  );
}

function repetition({ address, resource: { count, forEach } }: Declaration, size: number): string[] {
  const expression = count ?? forEach;
  if (!expression) return [];
  const text = textOf(expression.range).replace(/\s+/g, " ");
  return [
    `${address} has ${size === 1 ? "1 instance" : `${size || "no"} instances`}: ${count ? "count" : "for_each"} = ${text}`,
  ];
}

function behindValue(evidence: Evidence, culprit: TracedCulprit): string[] {
  const value = unmark(culprit.value);
  const blocks = blocksRead(culprit);
  if (!isWhollyKnown(value)) {
    const reads = readsIn(culprit.origins).filter(({ attribute }) => attribute !== undefined);
    const names = reads.map(({ declaration, attribute }) => `${declaration.address}.${attribute}`);
    return names.length === 0
      ? []
      : [`It comes from ${[...new Set(names)].join(", ")}, which this plan does not know yet.`];
  }
  if (isNull(value)) {
    const { version, inputs } = evidence.last;
    const unset = variablesIn(culprit.origins).filter((name) => version.space.valueOf(inputs, name) === null);
    return [...(blocks.length > 0 ? nulled(evidence) : []), ...unset.map((name) => `var.${name} is null.`)];
  }
  if (typeof value !== "object" || !("elementType" in value)) return [];
  const size = "items" in value ? value.items.length : value.keys.length;
  return size === 0 || blocks.length === 1 ? blocks.flatMap((block) => repetition(block, size)) : [];
}

/** What led to a breach, in sentences that point at the events of its log. */
export function historyOf(evidence: Evidence): string[] {
  const { breach, last } = evidence;
  const tracked = breach.address ? last.outcome.before.state.resources.get(breach.address) : undefined;
  const sentences = [
    ...tracedCulprits(evidence).flatMap((culprit) => behindValue(evidence, culprit)),
    ...deferredReads(evidence, tracked?.dependencies ?? []),
    ...planned(evidence),
    ...reacted(evidence),
    ...(breach.failure?.refusal?.blockers ?? []).flatMap((object) => blocker(evidence, object)),
    ...vanished(evidence),
  ];
  return [...new Set(sentences)].slice(0, MOST_SENTENCES);
}
