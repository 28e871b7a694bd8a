import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { type Inputs, isOff } from "../inputs/data.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";

const MOST_REPAIRS = 24;

/** The root variables that a failure may be about. */
export function variablesBehind({ address, diagnostic: { range } }: Failure, { flow, space }: ModuleVersion): string[] {
  const site = flow.sites.siteOf(address);
  const traced = range && flow.enclosing(site, { ...range, start: Math.max(range.start, range.end - 1) }).at(-1);
  const names = [address?.replace(/^var\./, "") ?? "", ...variablesIn(traced?.trace.origins ?? [])];
  return [...new Set(names)].filter((name) => space.variables.has(name));
}

/**
 * Invents values until the module takes them: others for the required variables, and some for the optional ones that
 * it declines to go without. Gives the first attempt if none works, since that has the fewest inventions.
 */
export function repaired(attempt: (inputs: Inputs) => PlayedStep, start: Inputs, random: Random): PlayedStep {
  const first = attempt(start);
  const { version } = first;
  const invented = new Set(version.starts.invented);
  let played = first;
  for (let tries = 1; tries <= MOST_REPAIRS && played.ending !== "succeeded"; tries++) {
    let { inputs } = played;
    for (const name of new Set(played.outcome.failures.flatMap((failure) => variablesBehind(failure, version)))) {
      const value = version.space.valueOf(inputs, name);
      if (played.ending === "declined" && typeof value !== "boolean" && isOff(value)) invented.add(name);
      if (invented.has(name)) inputs = version.space.reinvent(inputs, name, random, tries % 4 === 0);
    }
    if (inputs === played.inputs) break;
    played = attempt(inputs);
  }
  return played.ending === "succeeded" ? played : first;
}
