// Not checked: a data source that is read again, and whatever only follows from another block's change.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { NULL } from "@tfsim/core/values/value.js";
import type { PlannedOutput } from "@tfsim/events/events.js";
import { lastReaction } from "../../lifecycle/evidence.js";
import { eventsOf, isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import { about, type Complaint, type Property } from "../property.js";
import { adviceOnReaction } from "../rule-advice.js";

const VERBS: Readonly<Record<string, string>> = { "replace-create-first": "replace" };

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const previous = history.at(-2);
  const { move, outcome } = played;
  if (move.step.do !== "plan" || !outcome.ok || move.inputs || !previous || !isFullApply(previous)) return [];
  if (previous.version !== played.version) return [];
  const complaint = (address: string, summary: string, detail: string): Complaint => ({
    ...about(property, played, address),
    summary,
    detail,
  });

  const changes = eventsOf([played], "change-planned").flatMap(({ event }) => (event.action === "read" ? [] : event));
  if (changes.length === 0) {
    const detail = "Nothing has changed since the apply, yet the plan is not empty.";
    // An output that only takes another type, such as a map for an empty object, is stored by the next apply for good.
    const differs = ({ before = NULL, after = NULL }: PlannedOutput): boolean =>
      !isWhollyKnown(after) || toJsonText(unmarkDeep(before)) !== toJsonText(unmarkDeep(after));
    return (outcome.plan?.outputs ?? [])
      .filter(differs)
      .map(({ name }) => complaint(`output.${name}`, `A second plan changes output.${name}`, detail));
  }
  const changed = new Set(changes.map(({ address }) => withoutKeys(address)));
  const follows = (address: string): boolean =>
    outcome.before.state.resources.get(address)?.dependencies.some((other) => changed.has(other)) ?? false;
  const first = changes.filter(({ address }) => !follows(address));
  return (first.length > 0 ? first : changes.slice(0, 1)).map(({ address, action, attributes }) =>
    complaint(
      address,
      `A second plan wants to ${VERBS[action] ?? action} ${withoutKeys(address)}`,
      `Nothing has changed since the apply, yet ${attributes?.length ? `${attributes.join(", ")} would change` : "the plan is not empty"}.`,
    ),
  );
}

export const property: Property = {
  name: "converges",
  promise: "A plan straight after a successful apply changes nothing.",
  severity: "error",
  probes: (played) => (isFullApply(played) ? [{ chance: 0.5, moves: [{ step: { do: "plan" } }] }] : []),
  judge,
  advice: (evidence) =>
    adviceOnReaction(lastReaction(evidence)?.event) ??
    "Keep timestamp() and uuid() out of arguments: store the value in a resource, or use ignore_changes.",
};
