// Not checked: objects that neither hold data nor serve, and an argument that an input can give in the lookup's place.

import { cached } from "@tfsim/core/cached.js";
import type { Argument } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { isRootStack } from "../inputs/callers.js";
import { blocksRead } from "../lifecycle/evidence.js";
import { eventsOf, isFullApply, type PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { about, type Complaint, type Probe, type Property } from "./property.js";

const lookupsIn = ({ trace }: Argument): string[] =>
  blocksRead(trace).flatMap(({ resource, address }) => (resource.mode === "data" ? address : []));

const lookedUpArguments = cached(({ flow }: ModuleVersion): Argument[] =>
  flow.arguments.filter(
    (it) => it.declaration.resource.mode === "managed" && it.trace.is.length === 0 && lookupsIn(it).length > 0,
  ),
);

/** The objects that are worth keeping, and that have an argument from a lookup. */
function exposedAfter({ version, outcome }: PlayedStep): string[] {
  return [...outcome.world.state.resources.values()].flatMap(({ address, value }) => {
    const own = version.flow.sites.declarationOf(address);
    if (!lookedUpArguments(version).some(({ declaration }) => declaration === own)) return [];
    const [type, bare] = [version.managedAt(address), unmarkDeep(value) as Mapping];
    return type?.worth("holds_data", bare) || type?.worth("serves", bare) ? address : [];
  });
}

/** A plan in which every lookup waits for the apply. */
export function deferringProbes(played: PlayedStep): Probe[] {
  const isWorthIt = isFullApply(played) && !isRootStack(played.version) && exposedAfter(played).length > 0;
  return isWorthIt ? [{ chance: 0.1, moves: [{ step: { do: "plan", caller: { dependsOn: true } } }] }] : [];
}

export function replacedByDeferral(
  property: Property,
  played: PlayedStep,
  history: readonly PlayedStep[],
): Complaint[] {
  const { version, move } = played;
  const previous = history.at(-2);
  if (move.step.do !== "plan" || move.inputs || previous?.version !== version || !isFullApply(previous)) return [];
  const exposed = exposedAfter(previous);
  return eventsOf([played], "change-planned").flatMap(({ event: { address, reason, attributes = [] } }) => {
    if (!reason || !exposed.includes(address)) return [];
    const own = version.flow.sites.declarationOf(address);
    const forcing = lookedUpArguments(version).find((it) => it.declaration === own && attributes.includes(it.name));
    if (!forcing || version.managedAt(address)?.guesses.replacement(forcing.name)) return [];
    const place = about(property, played, address);
    return {
      ...place,
      key: `${place.key} deferred`,
      summary: `A caller's depends_on replaces ${withoutKeys(address)}`,
      detail: `Its ${forcing.name} comes from ${lookupsIn(forcing).join(" and ")}, which is then not read until the apply.`,
    };
  });
}
