import { faultNote } from "@tfsim/check/findings/narrate.js";
import { habitsOf } from "@tfsim/check/inputs/callers.js";
import { printable } from "@tfsim/core/printable.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { Recorded, StepFinished, StepStarted } from "@tfsim/events/events.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { IN_FULL, shownBeside } from "../text/shown-values.js";
import { counted } from "../text/wording.js";
import { isSame } from "./differences.js";
import type { PageStep, ShownInput } from "./page-data.js";

type Values = ReadonlyMap<string, Value>;

function flagsOf(started: StepStarted): string[] {
  const { module, workspace, target = [], replace = [], refresh, faults = [], schedule, interruptAfter } = started;
  return [
    ...(module === undefined ? [] : [`module ${module}`]),
    ...(workspace === undefined ? [] : [`workspace ${workspace}`]),
    ...target.map((address) => `-target=${address}`),
    ...replace.map((address) => `-replace=${address}`),
    ...(refresh === false ? ["-refresh=false"] : []),
    ...faults.map(faultNote),
    ...(interruptAfter === undefined ? [] : [`interrupted after ${counted(interruptAfter, "operation")}`]),
    ...(schedule ? [`one of the orders that Terraform may take (schedule ${schedule})`] : []),
    ...(started.newState ? ["a second user of the module, with a state of its own"] : []),
    ...habitsOf(started.caller ?? {}).map((habit) => `for callers that ${habit}`),
  ].map(printable);
}

const outcomeOf = ({ ok, interrupted }: StepFinished): PageStep["outcome"] =>
  interrupted ? "interrupted" : ok ? "succeeded" : "failed";

/** Follows a replay, and keeps what each step was asked and how it ended. */
export class StepBuilder {
  readonly steps: PageStep[] = [];
  /** The inputs of the last command. */
  #earlier: Values | undefined;
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  add({ position, event }: Recorded): void {
    if (event.type === "step-started") {
      const [inputs, flags] = [this.#inputsOf(event), flagsOf(event)];
      this.steps.push({ action: event.action, first: position, last: position, outcome: "unfinished", inputs, flags });
    }
    const step = this.steps.pop();
    if (!step) return;
    const outcome = event.type === "step-finished" ? outcomeOf(event) : step.outcome;
    this.steps.push({ ...step, last: position, outcome });
  }

  /** Those that changed come first. */
  #inputsOf({ action, inputs, inherited, module }: StepStarted): ShownInput[] {
    if (action === "drift" || action === "adopt") return [];
    const earlier = this.#earlier;
    const given = new Map([...(inputs?.entries() ?? []), ...(inherited?.entries() ?? [])]);
    // A log of the first release does not repeat what a step inherits.
    const now: Values = inputs || inherited || module !== undefined ? given : (earlier ?? given);
    this.#earlier = now;
    const text = (value: Value | undefined, other: Value | undefined): string | undefined =>
      value === undefined ? undefined : shownBeside(value, other, this.#secrets, IN_FULL);
    const rows = [...new Set([...now.keys(), ...(earlier?.keys() ?? [])])].map((name): ShownInput => {
      const [before, value] = [earlier?.get(name), now.get(name)];
      const isChanged =
        earlier !== undefined && (before === undefined || value === undefined || !isSame(before, value));
      return {
        name: printable(name),
        value: text(value, before),
        before: isChanged ? text(before, value) : undefined,
        isChanged,
        isInherited: value !== undefined && inputs?.get(name) === undefined,
      };
    });
    return rows.sort((a, b) => Number(b.isChanged) - Number(a.isChanged));
  }
}
