// What a scenario needs served, and what a real binary cannot be made to do.

import { modulesOf } from "@tfsim/core/config/module.js";
import { BUILT_IN_SOURCE, sourceOf } from "@tfsim/core/config/provider-names.js";
import { describeWanted, HOW_TO_GET_MODULES, standInCalls } from "@tfsim/core/config/remote/missing.js";
import { InputError, positionOf } from "@tfsim/core/diagnostics.js";
import type { World } from "@tfsim/events/world.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { REMOTE_STATE } from "../copy/disarm.js";
import type { UsedTypes } from "./calls.js";

const SOURCE_WITH_HOST = /"([\w.:-]+)\/([\w-]+\/[\w-]+)"/g;

export interface ServedProvider {
  readonly source: string;
  /** Every address by which the binary may ask for it. */
  readonly addresses: readonly string[];
  readonly types: UsedTypes;
}

const modulesIn = ({ steps }: Scenario) =>
  new Set(steps.flatMap(({ configuration }) => [...modulesOf(configuration.module)]));

/** The text of every configuration file of a scenario. */
export const textsOf = (scenario: Scenario): string[] =>
  [...modulesIn(scenario)].flatMap(({ files }) => files.map(({ text }) => text));

export function refuseInterruptions({ steps, locate }: Scenario): void {
  const at = steps.findIndex(({ step }) => step.do !== "drift" && step.interruptAfter !== undefined);
  if (at < 0) return;
  const reason = `step ${at + 1} is interrupted, and a real binary cannot be stopped after a given event`;
  throw locate?.(at, reason) ?? new InputError(reason);
}

export function refuseStandIns({ steps }: Scenario): void {
  const missing = steps.flatMap(({ configuration }) => standInCalls(configuration.module));
  const wanted = [...new Set(missing.map(describeWanted))].join(", ");
  if (!missing[0]) return;
  const reason = `a real binary needs the modules that are not installed: ${wanted}. ${HOW_TO_GET_MODULES}`;
  throw new InputError(reason, missing[0].range.file.name, positionOf(missing[0].range).line, "module-not-installed");
}

/** The binary's own `terraform_data` is the better witness, but it takes no fault, and its remote state is real. */
function replacesBuiltIn(scenario: Scenario, types: UsedTypes): boolean {
  const faults = scenario.steps.flatMap(({ step }) => (step.do === "drift" ? [] : (step.faults ?? [])));
  const isFaulted = faults.some(
    ({ on, address }) => on !== "provision" && types.managed.has(placementOf(address).address.resource.type),
  );
  if (!isFaulted && !types.data.has(REMOTE_STATE)) return false;
  if (!textsOf(scenario).some((text) => text.includes("provider::terraform::"))) return true;
  const cause = isFaulted ? "a fault on terraform_data" : REMOTE_STATE;
  throw new InputError(`a real binary cannot have both ${cause} and the provider::terraform:: functions`);
}

function addressesOf(source: string, texts: readonly string[]): string[] {
  if (source === BUILT_IN_SOURCE) return [`terraform.io/${source}`];
  const hosts = new Set(["registry.terraform.io", "registry.opentofu.org"]);
  for (const text of texts) {
    for (const [, host = "", named] of text.matchAll(SOURCE_WITH_HOST)) {
      if (named?.toLowerCase() === source && /[.:]|^localhost$/.test(host)) hosts.add(host.toLowerCase());
    }
  }
  return [...hosts].map((host) => `${host}/${source}`);
}

/** From every step, since an object outlives the block that made it. */
export function servedProviders(scenario: Scenario, { state }: World): ServedProvider[] {
  const used = new Map<string, Record<keyof UsedTypes, Set<string>>>();
  const typesOf = (source: string) =>
    used.get(source) ??
    (used.set(source, { managed: new Set(), data: new Set(), ephemeral: new Set() }).get(source) as never);
  for (const module of modulesIn(scenario)) {
    const passed = [...module.calls.values()].flatMap(({ providers }) => [...(providers?.values() ?? [])]);
    for (const name of [...module.providerSources.keys(), ...module.providers.keys(), ...passed]) {
      typesOf(sourceOf(module, name));
    }
    for (const { provider, mode, type } of module.resources.values())
      typesOf(sourceOf(module, provider))[mode].add(type);
  }
  for (const { provider, type } of [...state.resources.values(), ...state.deposed.values()]) {
    typesOf(provider.source).managed.add(type);
  }
  for (const { provider, type } of state.data.values()) typesOf(provider.source).data.add(type);
  const texts = textsOf(scenario);
  return [...used]
    .filter(([source, types]) => source !== BUILT_IN_SOURCE || replacesBuiltIn(scenario, types))
    .map(([source, types]) => ({ source, types, addresses: addressesOf(source, texts) }));
}
