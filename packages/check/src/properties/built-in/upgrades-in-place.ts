// Not checked: objects that hold data or come back identical, which other properties report; a replacement that follows
// from another one or from a lookup; and an object that exists only in state, unless one in the cloud changes with it.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { UNKNOWN } from "@tfsim/core/values/value.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { sameData } from "../../inputs/data.js";
import { blocksRead } from "../../lifecycle/evidence.js";
import { isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import { commandsIn, isPlainUpgrade } from "../../lifecycle/upgrade.js";
import { movesFor } from "../../rehearse/moves/verified.js";
import { about, type Complaint, type Property } from "../property.js";
import { lossesIn } from "../worth.js";

/** The caller has set a variable that only the new version has, and that it does not require. */
function optsIn(old: PlayedStep, { version: { space }, inputs }: PlayedStep): boolean {
  return Object.keys(inputs).some((name) => {
    const fallback = old.version.space.variables.has(name) ? undefined : space.defaultOf(name);
    return fallback !== undefined && !sameData(fallback, space.valueOf(inputs, name));
  });
}

/** Whether an object of the cloud changes in an argument that reads this block. */
function reachesCloud(block: string, { version, outcome }: PlayedStep): boolean {
  return (outcome.plan?.changes ?? []).some(
    ({ address, attributes = [] }) =>
      version.managedAt(address)?.stateOnly === false &&
      version.flow.arguments.some(
        ({ declaration, name, trace }) =>
          declaration.address === withoutKeys(address) &&
          attributes.includes(name) &&
          blocksRead(trace).some((read) => read.address === block),
      ),
  );
}

/** The attributes that force a replacement by a value which the module itself now gives them. */
function ownCauses({ address, after, attributes = [] }: ChangePlanned, steps: readonly PlayedStep[]): string[] {
  return attributes.filter((attribute) => {
    const written = steps.flatMap(({ version }) =>
      version.flow.arguments.filter(
        ({ declaration, name }) => declaration.address === withoutKeys(address) && name === attribute,
      ),
    );
    const isLookedUp = written.some(({ trace }) => blocksRead(trace).some(({ resource }) => resource.mode === "data"));
    const isWritten = steps.some(({ version: { flow } }) => flow.writes(flow.sites.declarationOf(address), attribute));
    return isWritten && !isLookedUp && isWhollyKnown(after?.get(attribute) ?? UNKNOWN);
  });
}

/** Many upgrades mean to replace something. None means to take away a secret, or an object while it serves. */
function isCostly({ address, action, before }: ChangePlanned, { version }: PlayedStep): boolean {
  const type = version.managedAt(address);
  if (type?.stateOnly) return [...type.schema.attributes.values()].some((it) => it.computed && it.sensitive);
  return action === "replace" && before !== undefined && type?.worth("serves", before) !== undefined;
}

function replaced(old: PlayedStep, played: PlayedStep): Complaint[] {
  return (played.outcome.plan?.changes ?? []).flatMap((change): Complaint[] => {
    const { address, reason } = change;
    const block = withoutKeys(address);
    const causes = reason === "attributes" ? ownCauses(change, [old, played]) : [];
    if (causes.length === 0 || (played.version.managedAt(address)?.stateOnly && !reachesCloud(block, played)))
      return [];
    const summary = `The upgrade replaces ${block}`;
    const detail = `With the same inputs, this version gives ${address} other values for ${causes.join(", ")}.`;
    return [
      { ...about(property, played, address), summary, detail, ...(!isCostly(change, played) && { severity: "note" }) },
    ];
  });
}

function renamed(old: PlayedStep, played: PlayedStep): Complaint[] {
  const versions = { current: played.version, previous: old.version };
  return movesFor(played, { versions, seed: 0 }).flatMap(({ from, to, isIdentical }): Complaint[] => {
    if (isIdentical) return [];
    const summary = `The upgrade deletes ${withoutKeys(from)}, which a moved block would keep`;
    const detail = `${from} is deleted, and ${to} is created with nearly the same settings.`;
    return [{ ...about(property, played, to), summary, detail, key: `${property.name} ${withoutKeys(from)} moved` }];
  });
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const { step } = played.move;
  if (step.do !== "apply" || step.replace || step.target || !isPlainUpgrade(history)) return [];
  const old = commandsIn(history).at(-2) as PlayedStep;
  if (!isFullApply(old) || optsIn(old, played)) return [];
  const holdingData = new Set(lossesIn(history).map(({ tracked }) => tracked.type));
  const typeAt = (address: string | undefined): string =>
    played.version.flow.sites.declarationOf(address)?.resource.type ?? "";
  return [...replaced(old, played), ...renamed(old, played)].filter(({ address }) => !holdingData.has(typeAt(address)));
}

export const property: Property = {
  name: "upgrades-in-place",
  promise: "With the same inputs, an upgrade replaces no object, and deletes none that a moved block would keep.",
  severity: "warning",
  needsOldVersion: true,
  judge,
  advice: ({ breach, last }) =>
    last.outcome.plan?.changes.some(({ address, reason }) => address === breach.address && reason)
      ? "Keep the old value for objects that exist, as ignore_changes does, or release this as a breaking change."
      : "Add a moved block from the old address.",
};
