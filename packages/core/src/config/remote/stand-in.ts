// The module that takes the place of one that is not at hand. It has the variables that its call sets, the outputs
// that the configuration reads, and nothing else.
import type { SourceRange } from "../../diagnostics.js";
import { flowOf } from "../../flow/flow.js";
import { UNKNOWN } from "../../values/value.js";
import type { CallBlock } from "../blocks/module-call.js";
import type { Declarations } from "../declarations.js";
import type { Module, Output, Resource, StandIn, Variable } from "../module.js";
import { parseProviderName, sourceOf } from "../provider-names.js";
import { standInCalls } from "./missing.js";

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

function variableFor(name: string, range: SourceRange): Variable {
  const untold = { description: undefined, constraint: undefined, default: undefined, nullable: undefined };
  // Only an ephemeral variable takes any value at all.
  return { ...untold, name, range, sensitive: false, ephemeral: true, constant: false, validations: [] };
}

function outputFor(name: string, range: SourceRange): Output {
  const value = { kind: "literal", value: UNKNOWN, range } as const;
  return {
    name,
    range,
    value,
    constraint: undefined,
    sensitive: false,
    ephemeral: false,
    dependsOn: [],
    preconditions: [],
  };
}

function lookupFor(range: SourceRange): Resource {
  return {
    ...{ mode: "data", type: "module", name: "outputs", id: "data.module.outputs", provider: "module", range },
    ...{ count: undefined, forEach: undefined, enabled: undefined, check: undefined, dependsOn: [] },
    ...{ createBeforeDestroy: false, preventDestroy: false, ignoreChanges: [], ignoredSteps: [] },
    ...{ replaceTriggeredBy: [], preconditions: [], postconditions: [], provisioners: [] },
    body: { kind: "native", attributes: NONE, blocks: [], range },
  };
}

/** It has no outputs until `declareOutputs`. */
export function standInFor(call: CallBlock, caller: Declarations, installed: string | undefined): Module {
  const { range, inputs, providers = NONE } = call;
  const standIn: StandIn = { installed, lookup: lookupFor(range), outputs: new Map() };
  return {
    ...{ locals: NONE, resources: NONE, calls: NONE, providers: NONE, checks: NONE },
    ...{ files: [], providerAliases: [], moved: [], removed: [], imports: [] },
    standIn,
    directory: caller.directory,
    variables: new Map([...inputs.keys()].map((name) => [name, variableFor(name, range)])),
    outputs: standIn.outputs,
    providerSources: new Map(
      [...providers].map(([inner, outer]) => [parseProviderName(inner).name, sourceOf(caller, outer)]),
    ),
  };
}

/** Gives each stand-in the outputs that are read from it, anywhere in the configuration. */
export function declareOutputs(root: Module): void {
  if (standInCalls(root).length === 0) return;
  const flow = flowOf(root);
  for (const { module, guessed } of flow.sites.all.values()) {
    if (!guessed) continue;
    for (const name of flow.attributesRead(guessed)) {
      module.standIn?.outputs.set(name, outputFor(name, guessed.resource.range));
    }
  }
}
