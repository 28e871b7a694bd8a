import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { type Inputs, isOff } from "../inputs/data.js";
import { invent } from "../inputs/invent.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { refusedArguments, variablesBehind, variablesReaching } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";

const MOST_FAILURES = 12;

/** The inputs that a failure may be about: first those that it names, then those that its block is given. */
function suspectedParts(failure: Failure, version: ModuleVersion): (readonly Usage[])[] {
  const { flow } = version;
  const { range, culprits = [] } = failure.diagnostic;
  const site = flow.sites.siteOf(failure.address);
  const within = (range ? [...flow.tracesAt(site)] : []).filter(
    ([{ range: inner }]) => inner.file === range?.file && range.start <= inner.start && inner.end <= range.end,
  );
  return [
    failure.refusal ? [] : culprits.map((culprit) => flow.traceOf(site, culprit.range)),
    failure.refusal ? [] : within.map(([, trace]) => trace),
    refusedArguments(failure, version),
  ].map((traces) => traces.flatMap((trace) => trace.is));
}

/** The inputs with one more part filled in, at any depth, which a failure seems to lack. All else stays as it is. */
export function completed({ version, inputs, outcome }: PlayedStep, random: Random): Inputs | undefined {
  const { space } = version;
  for (const failure of outcome.failures.slice(0, MOST_FAILURES)) {
    const names = new Set([
      ...variablesBehind(failure, version),
      ...variablesReaching(refusedArguments(failure, version), version),
    ]);
    const unset = slotsIn(
      space,
      inputs,
      [...names].filter((name) => space.variables.has(name)),
    ).filter(({ value, part }) => isOff(value) && part.type !== "bool" && typeof value !== "boolean" && value !== 0);
    for (const usages of unset.length > 0 ? suspectedParts(failure, version) : []) {
      const chosen = random.pick(unset.filter(({ part }) => part.usage && usages.includes(part.usage)));
      if (!chosen) continue;
      const shown = chosen.path.length === 0 ? space.shown(chosen.variable).filter((value) => !isOff(value)) : [];
      const fill = (result: Inputs, slot: Slot): Inputs =>
        withSlot(space, result, slot, random.pick(shown) ?? invent(slot.part, random));
      const result = unset.filter(({ part }) => part.usage === chosen.part.usage).reduce(fill, inputs);
      if (space.permits(chosen.variable, result[chosen.variable])) return result;
    }
  }
  return undefined;
}
