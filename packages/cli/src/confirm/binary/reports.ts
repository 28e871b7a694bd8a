// What the binary prints with `-json`, in the terms of a step's result.
import type { DiagnosticCode } from "@tfsim/core/labels.js";
import type { ChangeAction, Operation } from "@tfsim/events/events.js";
import type { StepResult } from "@tfsim/events/step-results.js";
import { codeFromText } from "@tfsim/events/terraform/code-from-text.js";
import { aboutResources, at, type Message, textAt } from "@tfsim/events/terraform/messages.js";
import type { StepError } from "@tfsim/events/world.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";

export type Changes = StepResult["changes"];

const ANNOUNCEMENTS: Partial<Record<Operation, string>> = { read: "refresh_start", provision: "provision_start" };
const OWN_ACTIONS = ["create", "update", "delete", "replace", "read", "forget"];

/** In tfsim's spelling, which escapes keys in its own way. */
const addressOf = (printed: string): string => placementOf(printed).text;

/** With `-parallelism=1`, the operation under way is the last of its kind to have been announced. */
export function lastAnnounced(messages: readonly Message[], operation: Operation): string {
  const type = ANNOUNCEMENTS[operation] ?? "apply_start";
  const address = messages.findLast((message) => message.type === type)?.address;
  if (address === undefined) throw new Error(`the binary did not announce a ${operation}`);
  return addressOf(address);
}

/** Whether the binary hides the provisioner under way, because it holds a sensitive or ephemeral value. */
export function hidesCommand(messages: readonly Message[]): boolean {
  const said = messages.findLast(({ type }) => type === "provision_progress");
  return !textAt(said?.json, "hook", "output")?.startsWith("Executing:");
}

const ORIGINS: Partial<Record<DiagnosticCode, StepError["origin"]>> = {
  "simulated-provider-error": "provider",
  "provisioner-error": "provisioner",
  "invalid-local-exec-provisioner-command": "provisioner",
};

export function errorsAmong(diagnostics: readonly unknown[]): StepError[] {
  return diagnostics.flatMap((diagnostic) => {
    if (textAt(diagnostic, "severity") !== "error") return [];
    const [summary = "", detail = ""] = [textAt(diagnostic, "summary"), textAt(diagnostic, "detail")];
    const [file, line] = [textAt(diagnostic, "range", "filename"), Number(at(diagnostic, "range", "start", "line"))];
    const code = codeFromText(summary);
    return { code, summary, detail, origin: ORIGINS[code] ?? "core", ...(file && { file, line }) };
  });
}

export const errorsIn = (messages: readonly Message[]): StepError[] =>
  errorsAmong(messages.map(({ json }) => json.diagnostic));

/** Every replacement is `replace` here: these messages do not say which half comes first. */
export function changesIn(messages: readonly Message[]): Changes {
  return aboutResources(messages, "planned_change").flatMap(({ address, action, json }) => {
    const actions = [
      at(json, "change", "previous_resource") !== undefined && "move",
      at(json, "change", "importing") !== undefined && "import",
      action === "remove" ? "forget" : OWN_ACTIONS.find((own) => own === action),
    ];
    return actions.flatMap((each) => (each ? { address: addressOf(address), action: each as ChangeAction } : []));
  });
}

export function changedOutputsIn(messages: readonly Message[]): string[] {
  const outputs = messages.find(({ type }) => type === "outputs")?.json.outputs ?? {};
  return Object.entries(outputs).flatMap(([name, output]) => (textAt(output, "action") === "noop" ? [] : name));
}

/** The replacements that create first, by the order of an apply. Nothing if that does not show it for all of them. */
export function createdFirstIn(messages: readonly Message[], changes: Changes): Set<string> | undefined {
  const operations = aboutResources(messages, "apply_start").toReversed();
  const firstAt = new Map(operations.map(({ address, action }) => [addressOf(address), action]));
  const withDeposed = new Set(changes.flatMap(({ address, action }) => (action === "delete" ? address : [])));
  const replaced = changes.flatMap(({ address, action }) => (action === "replace" ? address : []));
  if (replaced.some((address) => !firstAt.has(address) || withDeposed.has(address))) return undefined;
  return new Set(replaced.filter((address) => firstAt.get(address) === "create"));
}

/** The replacements that create first, from what `show -json` prints of a plan. */
export function createdFirstInPlan(text: string): Set<string> {
  const { resource_changes: changes = [] } = JSON.parse(text) as {
    resource_changes?: { address: string; change: { actions: string[] } }[];
  };
  return new Set(
    changes.flatMap(({ address, change }) => (change.actions.join() === "create,delete" ? addressOf(address) : [])),
  );
}
