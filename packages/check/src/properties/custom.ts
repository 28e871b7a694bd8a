import type { Recorded } from "@tfsim/events/events.js";
import type { World } from "@tfsim/events/world.js";
import type { Step } from "@tfsim/sim/engine/step.js";
import { CIRCUMSTANCES } from "../inputs/circumstances.js";
import { without } from "../inputs/data.js";
import type { Severity } from "../lifecycle/breach.js";
import type { Property } from "./property.js";

/** A step that has just ended. */
export interface FinishedStep {
  /** With the `vars` that were in force. Those left at their default are left out. */
  readonly step: Step;
  readonly ok: boolean;
  readonly events: readonly Recorded[];
  readonly before: World;
  readonly world: World;
}

/** A rule of your own. Each predicate must be pure, and gives `false`, or a message, when the rule is broken. */
export interface CustomProperty {
  /** Shown in reports. All breaches of one property are one finding. */
  readonly name: string;
  /** The default is `error`. */
  readonly severity?: Severity;
  /** Must hold after every event, in the middle of an apply too. `step` is the one that the event is part of. */
  afterEvent?(recorded: Recorded, step: Step): boolean | string;
  /** Must hold after every step, failed ones too. */
  afterStep?(step: FinishedStep): boolean | string;
}

export function customProperty(custom: CustomProperty): Property {
  const { name, severity = "error" } = custom;
  const judge: Property["judge"] = ({ move, inputs, outcome: { ok, events, before, world } }) => {
    const step = { ...move.step, vars: without(inputs, CIRCUMSTANCES) };
    const answers = [
      ...events.map((recorded) => custom.afterEvent?.(recorded, step)),
      custom.afterStep?.({ step, ok, events, before, world }),
    ];
    const broken = answers.find((answer) => answer === false || typeof answer === "string");
    if (broken === undefined) return [];
    return [{ key: `custom ${name}`, summary: broken || `${name} does not hold` }];
  };
  return { name, promise: `${name} holds.`, severity, judge };
}
