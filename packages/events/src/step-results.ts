import { type Json, toPlain } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { ChangeAction, ChangePlanned, Event } from "./events.js";
import type { State, StepError, TrackedObject, World } from "./world.js";

export interface ResourceResult {
  readonly address: string;
  /** The object's `id` attribute, or null if it has none. */
  readonly id: string | null;
  readonly status: "ready" | "tainted" | "deposed";
}

export interface StepResult {
  readonly ok: boolean;
  /** Present when the step was cut short. */
  readonly interrupted?: true;
  readonly errors: readonly StepError[];
  /** Present when there are any. */
  readonly warnings?: readonly StepError[];
  /** The plan. It stays whole when the apply fails. */
  readonly changes: readonly { readonly address: string; readonly action: ChangeAction; readonly deposed?: true }[];
  /** The managed objects in state after the step, by address. */
  readonly resources: readonly ResourceResult[];
  /** Plain JSON values, sensitive ones included. Null outputs are left out. */
  readonly outputs: Readonly<Record<string, Json>>;
  /** Every provisioner command started, except one that holds a sensitive value. */
  readonly commands: readonly string[];
}

function resourceResult({ address, value }: TrackedObject, status: ResourceResult["status"]): ResourceResult {
  const id = unmark(value.get("id") ?? false);
  return { address, id: typeof id === "string" ? id : null, status };
}

export function resourceResults(state: State): ResourceResult[] {
  const results: ResourceResult[] = [];
  state.resources.forEach((resource) => void results.push(resourceResult(resource, resource.status)));
  for (const resource of state.deposed.valueSeq().sortBy(({ object }) => object)) {
    results.push(resourceResult(resource, "deposed"));
  }
  return results.sort((a, b) => (a.address === b.address ? 0 : a.address < b.address ? -1 : 1));
}

export function changeResult({ address, action, deposed }: ChangePlanned): StepResult["changes"][number] {
  return deposed ? { address, action, deposed } : { address, action };
}

export function outputResults(state: State): Record<string, Json> {
  const outputs = [...state.outputs.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  const entries = outputs.map(({ name, value }): [string, Json] => [name, toPlain(value)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** Folds events into one result a step. A run and a replay both use it, which is why they agree. */
export class StepSummariser {
  #errors: StepError[] = [];
  #changes: StepResult["changes"][number][] = [];
  #commands: string[] = [];

  /** Gives the step's result on its last event. `world` is the world after the event. */
  add(event: Event, world: World): StepResult | undefined {
    switch (event.type) {
      case "step-started":
        [this.#errors, this.#changes, this.#commands] = [[], [], []];
        break;
      case "error-raised":
        this.#errors.push(event.error);
        break;
      case "change-planned":
        this.#changes.push(changeResult(event));
        break;
      case "provisioner-ran":
      case "provisioner-failed":
        if (event.command !== undefined && !event.sensitive) this.#commands.push(event.command);
        break;
      case "step-finished":
        return {
          ...this.result(event.ok, event.interrupted === true, world),
          ...(event.warnings && { warnings: event.warnings }),
        };
    }
    return undefined;
  }

  /** The result of the step so far. */
  result(ok: boolean, interrupted: boolean, { state }: World): StepResult {
    return {
      ok,
      ...(interrupted && { interrupted }),
      errors: this.#errors,
      changes: this.#changes,
      resources: resourceResults(state),
      outputs: outputResults(state),
      commands: this.#commands,
    };
  }
}
