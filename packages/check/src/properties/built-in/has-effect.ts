// Not checked: remote modules, modules outside the checked folder, and whether anything reads an output or a data source.

import type { Module } from "@tfsim/core/config/module.js";
import { hasEnvironments } from "../../inputs/variable-files.js";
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

const ANALYSES = [unreadAttributes, failingReads, idleFallbacks, fixedConditions, droppedInputs, droppedInCalls];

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

/** Strangers call the root, which comes first, and through it the others. */
function isSet(name: string, module: Module, modules: readonly Module[]): boolean {
  if (module === modules[0]) return true;
  return modules.some(({ calls }) => [...calls.values()].some((it) => it.module === module && it.inputs.has(name)));
}

export const property: Property = {
  name: "has-effect",
  promise: "Every input, local, fallback and condition can make a difference.",
  severity: "warning",
  inspect: (version) => {
    const { configuration } = version;
    const { module, files } = configuration;
    const modules = ownModules(module);
    const hasCallers = !hasEnvironments(configuration);
    const flaws = modules
      .map((own) => new Outline(own))
      .flatMap((outline) => [
        ...unreadNames(outline, ({ name }) => hasCallers && isSet(name, outline.module, modules)),
        ...ANALYSES.flatMap((analysis) => analysis(outline)),
        ...(outline.module === module ? unfitTypes(outline, version) : []),
      ]);
    return [...flaws, ...droppedFromCallers(configuration)].filter(({ range }) => !isCopied(range.file, files));
  },
};
