import { memoized } from "@tfsim/core/cached.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Providers } from "@tfsim/providers/provider.js";
import { guessOutput } from "@tfsim/providers/stand-in/guess-output.js";
import { withNeeds } from "../order.js";
import type { ModuleNode, Node } from "./nodes.js";

/**
 * Gives each stand-in its guesses, and makes its outputs wait for the call's arguments. An argument that itself
 * waits for the output is left out, since the real module cannot have computed the one from the other.
 */
export function connectStandIns(root: ModuleNode, modules: Iterable<ModuleNode>, providers: Providers): void {
  for (const owner of modules) {
    const { module, path, variables, outputs } = owner;
    const flow = module.standIn && flowOf(root.module);
    const guessed = flow?.sites.all.get(`${path}.`)?.guessed;
    if (!flow || !guessed) continue;
    owner.guessOf = memoized((name) => guessOutput(flow, guessed, name, providers));
    for (const variable of variables.values()) {
      const before = withNeeds<Node>([variable]);
      for (const output of outputs.values()) {
        if (before.has(output)) continue;
        output.needs.push(variable);
        output.reads.push({ node: variable, key: undefined });
      }
    }
  }
}
