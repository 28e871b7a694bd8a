import { changedNames, sameData } from "../inputs/data.js";
import type { PlayedStep } from "./played-step.js";

export const commandsIn = (history: readonly PlayedStep[]): PlayedStep[] =>
  history.filter(({ move }) => move.step.do !== "drift");

/** In all the variables that both their versions have. */
export function haveSameInputs(one: PlayedStep, other: PlayedStep): boolean {
  const [ours, theirs] = [one.version.space, other.version.space];
  return changedNames(one.inputs, other.inputs)
    .filter((name) => ours.variables.has(name) && theirs.variables.has(name))
    .every((name) => sameData(ours.valueOf(one.inputs, name), theirs.valueOf(other.inputs, name)));
}

/** The last step is the first on the new version, and its caller has changed nothing else. */
export function isPlainUpgrade(history: readonly PlayedStep[]): boolean {
  const [old, last] = commandsIn(history).slice(-2);
  return old?.move.version === "previous" && last?.move.version === "current" && haveSameInputs(old, last);
}
