import { type Address, blockAddress, contains, formatAddress, parseAddress } from "@tfsim/core/addresses.js";
import { type Diagnostic, diagnose } from "@tfsim/core/diagnostics.js";
import { nearestNameHint } from "@tfsim/core/nearest-name.js";
import type { World } from "@tfsim/events/world.js";
import { placementOf } from "./placement.js";
import type { Step } from "./step.js";
import type { StepRun } from "./step-run.js";

/** An address that a step names. */
interface Naming {
  readonly role: string;
  readonly written: string;
  /** Why it had no effect, for a block that does exist. Nothing if it had one. */
  readonly whyIdle: (address: Address, instances: () => ReadonlySet<string>) => string | undefined;
}

const NO_INSTANCE = "there is no such instance";

function namingsIn(step: Step, run: StepRun, { state, cloud }: World): Naming[] {
  if (step.do === "drift") {
    const whyIdle: Naming["whyIdle"] = (address) => {
      const tracked = state.resources.get(formatAddress(address));
      if (!tracked) return "the state has no object there";
      return cloud.objects.has(tracked.object) ? undefined : "its object is not in the cloud";
    };
    return step.address === undefined ? [] : [{ role: "drift", written: step.address, whyIdle }];
  }
  const targetIdle: Naming["whyIdle"] = (address, instances) => {
    // A whole block may well have no instances.
    if (formatAddress(address) === blockAddress(address)) return undefined;
    return [...instances()].some((it) => contains(address, placementOf(it).address)) ? undefined : NO_INSTANCE;
  };
  const replaceIdle: Naming["whyIdle"] = (address, instances) =>
    instances().has(formatAddress(address)) ? undefined : NO_INSTANCE;
  return [
    ...(step.target ?? []).map((written) => ({ role: "target", written, whyIdle: targetIdle })),
    ...(step.replace ?? []).map((written) => ({ role: "replacement", written, whyIdle: replaceIdle })),
    ...run.idleFaults().map(
      ({ address, on }): Naming => ({
        role: "fault",
        written: address,
        whyIdle: (...given) => replaceIdle(...given) ?? `this step has no ${on} there`,
      }),
    ),
  ];
}

function instancesIn({ journal }: StepRun, before: World): Set<string> {
  const held = [before, journal.world].flatMap(({ state }) => [
    ...state.resources.keys(),
    ...state.data.keys(),
    ...state.deposed.valueSeq().map(({ address }) => address),
  ]);
  const planned = journal.events.flatMap(({ event }) => (event.type === "change-planned" ? event.address : []));
  return new Set([...held, ...planned]);
}

/**
 * A warning for each fault, target, replacement or drift that had no effect. A step that was not `completed` may
 * have stopped short of it, so then only a block that does not exist is reported.
 */
export function strayAddresses(step: Step, run: StepRun, before: World, completed: boolean): Diagnostic[] {
  const { graph } = run.configuration;
  if (!graph) return [];
  let known: ReadonlySet<string> | undefined;
  const instances = (): ReadonlySet<string> => (known ??= instancesIn(run, before));
  const exists = (address: Address): boolean => {
    const block = blockAddress(address);
    if (graph.resources.has(block) || graph.modules.has(block)) return true;
    return [...instances()].some((it) => `${placementOf(it).block}.`.startsWith(`${block}.`));
  };
  return namingsIn(step, run, before).flatMap(({ role, written, whyIdle }) => {
    const address = parseAddress(written);
    if (!address) return [];
    const isUnknown = !exists(address);
    const why = isUnknown ? "neither the configuration nor the state has it" : completed && whyIdle(address, instances);
    if (!why) return [];
    const meant = isUnknown
      ? [...instances(), ...graph.resources.keys(), ...graph.modules.keys()]
      : [...instances()].filter((it) => placementOf(it).block === blockAddress(address));
    const hint = instances().has(formatAddress(address)) ? "" : nearestNameHint(written, meant);
    return diagnose("address-matches-nothing", `The ${role} at ${written} does nothing: ${why}.${hint}`);
  });
}
