import type { JsonObject } from "@tfsim/core/values/json.js";
import { isObject } from "@tfsim/core/values/json.js";
import type { StepAction } from "../events.js";
import { aboutResources, at, byAddress, type Message, type ResourceMessage, textAt } from "./messages.js";

/** The messages of one command, and what they show of it. Terraform does not print which command it was. */
export class PrintedRun {
  readonly planned: readonly ResourceMessage[];
  /** For each address, the objects that its refresh started on. */
  readonly refreshed: ReadonlyMap<string, readonly ResourceMessage[]>;
  readonly errors: readonly unknown[];
  /** Every output with its value, as a successful apply or refresh ends by printing. */
  readonly outputs: JsonObject | undefined;
  readonly plannedOutputs: JsonObject;
  /** It got past planning, and so wrote the state. */
  readonly applied: boolean;
  /** It applied a plan that an earlier command made and saved. */
  readonly fromSavedPlan: boolean;
  readonly finished: boolean;
  readonly action: StepAction;

  constructor(readonly messages: readonly Message[]) {
    const all = (type: string, ...path: string[]): unknown[] =>
      messages.filter((message) => message.type === type).map(({ json }) => at(json, ...path));
    const summaries = all("change_summary", "changes", "operation");
    const outputs = all("outputs", "outputs").filter(isObject);
    const isPlanned = (table: JsonObject): boolean => Object.values(table).some((output) => at(output, "action"));
    const operated = aboutResources(messages, "apply_start").some(({ action }) => action !== "read");
    const completed = summaries.some((operation) => operation !== "plan");

    this.planned = aboutResources(messages, "planned_change");
    this.refreshed = byAddress(aboutResources(messages, "refresh_start"));
    this.errors = all("diagnostic", "diagnostic").filter((diagnostic) => at(diagnostic, "severity") === "error");
    this.plannedOutputs = outputs.find(isPlanned) ?? {};
    this.outputs = completed || summaries.length === 0 ? outputs.findLast((table) => !isPlanned(table)) : undefined;
    const refreshed = summaries.length === 0 && this.outputs !== undefined;
    this.applied = operated || completed || refreshed;
    this.fromSavedPlan = (operated || completed) && !summaries.includes("plan");
    const onlyPlanned = summaries.length > 0 && !this.applied && this.errors.length === 0;
    this.finished = completed || refreshed || onlyPlanned || this.errors.length > 0;
    const destroyed = completed ? summaries.includes("destroy") : this.#plansToDeleteAll();
    this.action = onlyPlanned ? "plan" : refreshed ? "refresh" : destroyed ? "destroy" : "apply";
  }

  /** False for `init`, `validate` and other commands that have no part in a lifecycle. */
  get matters(): boolean {
    if (this.messages.some(({ type }) => type === "init_output" || type.startsWith("test_"))) return false;
    return this.finished || this.messages.some(({ address }) => address !== undefined);
  }

  #plansToDeleteAll(): boolean {
    const doomed = new Set(this.planned.map(({ address }) => address));
    return (
      this.planned.length > 0 &&
      this.planned.every(({ action }) => action === "delete") &&
      aboutResources(this.messages, "refresh_complete").every(({ address, label }) => !label || doomed.has(address)) &&
      Object.values(this.plannedOutputs).every((output) => textAt(output, "action") === "delete")
    );
  }
}
