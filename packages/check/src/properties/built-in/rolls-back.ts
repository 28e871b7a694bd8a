// Not checked: the data of an object that only the new version has, since to remove it is what going back means.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import { commandsIn, haveSameInputs } from "../../lifecycle/upgrade.js";
import { adviceOnFailure } from "../failure-advice.js";
import { about, type Complaint, type Probe, type Property } from "../property.js";
import { complaintOf } from "../step-failure.js";
import { fateOf, lossesIn } from "../worth.js";

/** The apply of the new version that the last step goes back from. */
function upgradeBefore(history: readonly PlayedStep[]): PlayedStep | undefined {
  const [upgrade, last] = commandsIn(history).slice(-2);
  const isRevert = last?.move.version === "previous" && last.move.step.do === "apply";
  return isRevert && upgrade?.move.version === "current" && upgrade.move.step.do === "apply" ? upgrade : undefined;
}

/** The state had it before the upgrade, or had the object that it replaced. */
function isEstablished({ object, address, status }: TrackedObject, { outcome }: PlayedStep): boolean {
  const replaces = outcome.plan?.changes.some((change) => change.address === address && change.reason !== undefined);
  return status === "ready" && (object <= outcome.before.lastObject || (outcome.ok && replaces === true));
}

/** What is wrong with the last step as a revert, if it is one. `failures` are those of its failures that count. */
export function complaintsOfRevert(history: readonly PlayedStep[], failures: readonly Failure[]): Complaint[] {
  const upgrade = upgradeBefore(history);
  if (!upgrade) return [];
  const lost = lossesIn(history).filter(({ tracked }) => isEstablished(tracked, upgrade));
  return [
    ...lost.map((loss): Complaint => {
      const { address } = loss.tracked;
      return {
        ...about(property, upgrade, address),
        key: `${property.name} loses ${withoutKeys(address)}`,
        summary: `Going back deletes ${withoutKeys(address)}, which holds data`,
        detail: `${address} ${fateOf(loss)}.`,
        assumes: loss.assumes,
      };
    }),
    ...failures.map((failure): Complaint => {
      const { key, severity: _, ...complaint } = complaintOf(failure);
      // The reader has the new version's files at hand, and the failure's own range lies in the old one's.
      const moved = upgrade.outcome.plan?.changes.find(({ from }) => from !== undefined && from === failure.address);
      const { range } = about(property, upgrade, moved?.address ?? failure.address ?? "");
      return { ...complaint, range, key: `${property.name} ${key} ${withoutKeys(failure.address ?? "")}` };
    }),
  ];
}

/** Straight after the upgrade, with the inputs that the old version had. */
function probes(played: PlayedStep, _random: unknown, history: readonly PlayedStep[]): Probe[] {
  const old = commandsIn(history).at(-2);
  if (old?.move.version !== "previous" || !isFullApply(played)) return [];
  return [{ chance: 0.5, moves: [{ step: { do: "apply" }, version: "previous", inputs: old.inputs }] }];
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const [old, upgrade] = commandsIn(history).slice(-3);
  if (old?.move.version !== "previous" || !upgrade || !isFullApply(upgrade)) return [];
  // A caller who changes the inputs as well undoes more than the upgrade.
  const keepsInputs = haveSameInputs(old, upgrade) && haveSameInputs(old, played);
  return keepsInputs ? complaintsOfRevert(history, played.blamed) : [];
}

export const property: Property = {
  name: "rolls-back",
  promise: "Going back to the old version succeeds, and loses no data.",
  severity: "warning",
  needsOldVersion: true,
  probes,
  judges: ({ move, ending }) => move.version === "previous" && ending !== "obstructed",
  judge,
  advice: (evidence) =>
    upgradeBefore(evidence.history)?.outcome.plan?.changes.some(
      ({ action, address, from }) => action === "move" && [address, from].includes(evidence.breach.address),
    )
      ? "A plain revert drops the moved block. Revert with a moved block that leads the other way."
      : ((evidence.breach.failure && adviceOnFailure(evidence)) ??
        "Plan to go forward from this change, or take a backup before going back."),
};
