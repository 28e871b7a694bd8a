// Not checked: a root stack, a module that takes no name from its caller, and names that come from a list or a map.

import { cached } from "@tfsim/core/cached.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { type Inputs, isOff, sameData } from "../../inputs/data.js";
import { invent, literalStrings } from "../../inputs/invent.js";
import { neighbourOf } from "../../inputs/samples.js";
import { variablesReaching } from "../../lifecycle/evidence.js";
import { hasNewState } from "../../lifecycle/move.js";
import { isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import type { Random } from "../../random.js";
import { namingArguments } from "../naming.js";
import { about, type Complaint, type Property } from "../property.js";

const isText = ({ space }: ModuleVersion, inputs: Inputs, name: string): boolean =>
  typeof space.valueOf(inputs, name) === "string" || space.partOf(name).type === "string";

const namingVariables = cached((version: ModuleVersion): string[] =>
  variablesReaching(
    namingArguments(version).map(({ trace }) => trace),
    version,
  ).filter((name) => version.space.variables.has(name)),
);

/** Every text that goes into a name is another. One that was left out is given, since it may be the way to choose. */
function renamed({ version, inputs }: PlayedStep, random: Random): Inputs {
  const { space } = version;
  const texts = namingVariables(version).filter((name) => isText(version, inputs, name));
  return texts.reduce((result, name) => {
    const [value, part] = [space.valueOf(inputs, name), space.partOf(name)];
    const others = space.allowed(name) ?? [
      ...literalStrings(part),
      ...(typeof value === "string" && value !== ""
        ? [3, 4].map((variant) => neighbourOf(value, variant))
        : [invent(part, random)]),
    ];
    return space.with(result, name, others.find((other) => other !== value && other !== "") ?? value ?? null);
  }, inputs);
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const { version, inputs, outcome } = played;
  const { space, flow } = version;
  const first = history.slice(0, -1).findLast(({ move }) => move.inputs);
  if (!first) return [];
  const isChanged = (name: string): boolean =>
    !sameData(space.valueOf(first.inputs, name), space.valueOf(inputs, name));
  const texts = namingVariables(version).filter((name) => isText(version, inputs, name));
  if (!texts.some(isChanged) || texts.some((name) => !isChanged(name) && !isOff(space.valueOf(inputs, name))))
    return [];
  return outcome.failures.flatMap(({ address, refusal }): Complaint[] => {
    if (!address || refusal?.kind !== "exists") return [];
    // The same instance of the first call is in the way, and not some other that happens to have the name.
    if (!refusal.blockers.includes(outcome.before.state.resources.get(address)?.object ?? 0)) return [];
    const own = flow.sites.declarationOf(address);
    const named = namingArguments(version)
      .filter(({ declaration }) => declaration === own)
      .map(({ trace }) => trace);
    if (variablesReaching(named, version).some((name) => space.partOf(name).type !== "bool" && !isChanged(name)))
      return [];
    return [
      {
        ...about(property, played, address),
        summary: `A second call of the module collides at ${withoutKeys(address)}`,
        detail: `Every input that names an object is another, yet the first call's has this ${refusal.paths.join(" and ") || "name"} already.`,
      },
    ];
  });
}

export const property: Property = {
  name: "can-be-called-twice",
  promise: "A second call of the module, with other names, collides with nothing of the first.",
  severity: "warning",
  probes(played, random) {
    const { version } = played;
    if (!isFullApply(played) || version.configuration.module.hasBackend) return [];
    const inputs = renamed(played, random);
    return sameData(inputs, played.inputs)
      ? []
      : [{ chance: 0.06, moves: [{ step: { do: "apply", newState: true }, inputs }] }];
  },
  judges: ({ move }) => hasNewState(move),
  judge,
  advice: () =>
    "Build this name from the inputs that name the module's other objects, or let the provider generate it.",
};
