// Not checked: remote modules, modules outside the checked folder, and whether anything reads an output or a data source.

import type { Module, ModuleCall, Variable } from "@tfsim/core/config/module.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { ownCallsOf } from "../../inputs/own-callers.js";
import { hasEnvironments } from "../../inputs/stack.js";
import { droppedFromCallers, droppedInCalls } from "../effect/dropped-attributes.js";
import { droppedInputs } from "../effect/dropped-inputs.js";
import { isCopied } from "../effect/exemptions.js";
import { failingReads } from "../effect/failing-reads.js";
import { fixedConditions } from "../effect/fixed-conditions.js";
import { idleFallbacks } from "../effect/idle-fallbacks.js";
import { Outline } from "../effect/outline.js";
import { unfitTypes } from "../effect/unfit-types.js";
import { unreadAttributes } from "../effect/unread-attributes.js";
import { unreadNames } from "../effect/unread-names.js";
import type { Property } from "../property.js";

const ANALYSES = [failingReads, idleFallbacks, fixedConditions, droppedInputs, droppedInCalls];

/** The root, and the modules that it calls from folders within its own. */
function ownModules(root: Module): Module[] {
  const modules = new Set([root]);
  for (const { calls } of modules) {
    for (const { source, module } of calls.values()) {
      if (source.startsWith(".") && !module.standIn && !module.directory.startsWith("..")) modules.add(module);
    }
  }
  return [...modules];
}

const callsOf = (called: Module, { module }: Outline): ModuleCall[] =>
  [...module.calls.values()].filter((call) => call.module === called);

/** It is written out, or is an input of the caller's that goes nowhere else. What is also used elsewhere is a leftover. */
function isMeantFor(argument: Expression | undefined, caller: Outline): boolean {
  if (!argument) return false;
  const references = referencesIn(argument);
  const rules = [...caller.module.variables.values()].flatMap(({ validations }) =>
    validations.map((it) => it.condition),
  );
  const others = caller
    .outermost()
    .filter((it) => it !== argument && !rules.includes(it))
    .flatMap(referencesIn);
  const isOnlyHere = (name: string): boolean => !others.some((it) => it.kind === "var" && it.name === name);
  return references.length === 0 || references.some((it) => it.kind === "var" && isOnlyHere(it.name));
}

/** Strangers call the root, unless its repository does, and through it the others. */
function isSet(
  variable: Variable,
  module: Module,
  outlines: readonly Outline[],
  configuration: Configuration,
): boolean {
  const { name, default: usual } = variable;
  if (hasEnvironments(configuration)) return false;
  if (module !== configuration.module)
    return outlines.some((caller) =>
      callsOf(module, caller).some((it) => isMeantFor(it.inputs.get(name)?.value, caller)),
    );
  const passed = ownCallsOf(configuration).map((call) => call.get(name));
  if (passed.length > 0) return passed.some((value) => value !== undefined && value !== usual);
  // Where most variables are described, one that is not is offered to nobody.
  const described = [...module.variables.values()].filter(({ description }) => description);
  return described.includes(variable) || described.length <= module.variables.size / 2;
}

const isReadWithin = ({ fields, element }: Usage, attribute: string): boolean =>
  fields.has(attribute) ||
  [...fields.values(), ...(element ? [element] : [])].some((it) => isReadWithin(it, attribute));

export const property: Property = {
  name: "has-effect",
  promise: "Every input, local, fallback and condition can make a difference.",
  severity: "warning",
  inspect: (version) => {
    const { configuration } = version;
    const { module, files } = configuration;
    const outlines = ownModules(module).map((own) => new Outline(own));
    const isReadByCaller = (called: Module, attribute: string): boolean =>
      outlines
        .filter((it) => callsOf(called, it).length > 0)
        .some(({ usages }) => [...usages.values()].some((usage) => isReadWithin(usage, attribute)));
    const flaws = outlines.flatMap((outline) => [
      ...unreadNames(outline, (variable) => isSet(variable, outline.module, outlines, configuration)),
      ...unreadAttributes(
        outline,
        () => outline.module === module && ownCallsOf(configuration).length === 0,
        (attribute) => isReadByCaller(outline.module, attribute),
      ),
      ...ANALYSES.flatMap((analysis) => analysis(outline)),
      ...(outline.module === module ? unfitTypes(outline, version) : []),
    ]);
    return [...flaws, ...droppedFromCallers(configuration)].filter(({ range }) => !isCopied(range.file, files));
  },
};
