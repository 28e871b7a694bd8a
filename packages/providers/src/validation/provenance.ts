import { memoized } from "@tfsim/core/cached.js";
import type { Module } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { type Argument, type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import type { Providers } from "../provider.js";

/**
 * Where an argument's value may come from, the most certain first: the configuration's own text; inputs, and computed
 * values with a real shape; computed values that tfsim makes up.
 */
export const PROVENANCES = ["written", "given", "invented"] as const;
export type Provenance = (typeof PROVENANCES)[number];

function leastCertain(flow: Flow, providers: Providers, start: readonly Argument[]): Provenance {
  let found: Provenance = "written";
  const reached = new Set(start);
  for (const { trace } of reached) {
    for (const origin of trace.origins) {
      found = "given";
      if (typeof origin === "string") continue;
      if (!("declaration" in origin)) return "invented";
      const { declaration, attribute } = origin;
      const { site, resource } = declaration;
      if (site.guessed) return "invented";
      const type = providers(sourceOf(site.module, resource.provider))[resource.mode](resource.type);
      if (!type || attribute === undefined || type.guesses.schema || type.guesses.value(attribute)) return "invented";
      // An object that exists only in state computes its values from its arguments.
      const readsAll = ("stateOnly" in type && type.stateOnly) || type.schema.blocks.has(attribute);
      for (const argument of flow.arguments) {
        if (argument.declaration === declaration && (readsAll || argument.name === attribute)) reached.add(argument);
      }
    }
  }
  return found;
}

/** The least certain source of an argument, in any block of a type. It is worked out only for a value that is refused. */
export function provenanceIn(module: Module, providers: Providers): (type: string, path: string) => Provenance {
  const byType = memoized((type) =>
    memoized((path) => {
      const flow = flowOf(module);
      const last = path.slice(path.lastIndexOf(".") + 1);
      const written = flow.arguments.filter(
        ({ declaration, name }) => declaration.resource.type === type && (name === last || name === path.split(".")[0]),
      );
      return leastCertain(flow, providers, written);
    }),
  );
  return (type, path) => byType(type)(path);
}
