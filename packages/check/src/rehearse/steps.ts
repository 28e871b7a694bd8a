import type { ChangePlanned } from "@tfsim/events/events.js";
import type { CommandStep, Sticky } from "@tfsim/sim/engine/step.js";
import type { Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { commandsIn } from "../lifecycle/upgrade.js";
import type { Trial } from "../search/trial.js";

export type StepOptions = Partial<Omit<CommandStep, keyof Sticky>>;

export const lastOf = (trial: Trial): PlayedStep => trial.last as PlayedStep;

export const succeeded = (trial: Trial): boolean => lastOf(trial).outcome.ok;

export const changesOf = (trial: Trial): readonly ChangePlanned[] => lastOf(trial).outcome.plan?.changes ?? [];

/** The same command with other options. */
export const varied = (move: Move, options: StepOptions): Move => ({
  ...move,
  step: { ...(move.step as CommandStep), ...options },
});

/** Whether the change is a saved plan to destroy everything, and has not been gone back on. */
export const isTeardown = (trial: Trial): boolean =>
  lastOf(trial).move.version === "current" &&
  trial.history.some(({ move: { step } }) => step.do === "destroy" && !step.target);

/** A saved plan with targets is followed up within those targets. */
function scopeOf(trial: Trial): StepOptions {
  const { step } = commandsIn(trial.history).find(({ move }) => move.version === "current")?.move ?? {};
  const target = lastOf(trial).move.version === "current" && step?.do !== "drift" && step?.target;
  return target ? { target } : {};
}

/**
 * Another command on the version, and with the inputs, of the last. It is an apply unless the options say otherwise.
 * In a teardown, a plain apply or plan is another destroy.
 */
export function next(trial: Trial, options: StepOptions = {}): Trial {
  const destroys = !options.target && !options.replace && isTeardown(trial);
  const step = {
    do: "apply",
    schedule: 0,
    ...scopeOf(trial),
    ...options,
    ...(destroys && ({ do: "destroy" } as const)),
  } as const;
  return trial.after({ step, version: lastOf(trial).move.version });
}
