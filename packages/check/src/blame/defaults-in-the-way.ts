import { refusedArguments } from "../lifecycle/evidence.js";
import type { Experiment } from "./experiment.js";

/** The variables that the caller left alone, whose defaults clash with what the caller did ask for. */
export function defaultsInTheWay({ failure, version, inputs }: Experiment): string[] {
  if (failure.refusal?.flaw !== "clash") return [];
  return refusedArguments(failure, version)
    .flatMap(({ is }) => is.flatMap(({ owner, parent }) => (parent ? [] : (owner as string))))
    .filter((name) => !Object.hasOwn(inputs, name) && (version.space.defaultOf(name) ?? null) !== null);
}
