import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Providers } from "@tfsim/providers/provider.js";
import { guessOutput } from "@tfsim/providers/stand-in/guess-output.js";
import { withNeeds } from "../order.js";
import type { ModuleNode, Node } from "./nodes.js";

/**
 * Gives each output of a stand-in its guess, and makes it wait for the call's arguments. An argument that itself
 * waits for the output is left out, since the real module cannot have computed the one from the other.
 */
export function connectStandIns(root: ModuleNode, modules: Iterable<ModuleNode>, providers: Providers): void {
  for (const { module, path, variables, outputs } of modules) {
    const flow = module.standIn && flowOf(root.module);
    const guessed = flow?.sites.all.get(`${path}.`)?.guessed;
    if (!flow || !guessed) continue;
    for (const [name, output] of outputs) output.guess = guessOutput(flow, guessed, name, providers);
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
