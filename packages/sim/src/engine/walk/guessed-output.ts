import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { EPHEMERAL, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { ModuleNode, Node } from "../graph/nodes.js";

/** An instance of a module, as far as its caller sees it. */
export interface Evaluated {
  readonly prefix: string;
  /** By `Node.slot`. */
  readonly values: readonly (Value | undefined)[];
}

/** An output of a stand-in, from the variables among `sources`. They are ephemeral only so that they take any value. */
export function guessedOutput(owner: ModuleNode, module: Evaluated, name: string, sources: readonly Node[]): Value {
  const given = new Map<string, Value>();
  for (const node of sources) {
    const value = module.values[node.slot] ?? UNKNOWN;
    if (node.kind === "variable") given.set(node.variable.name, mark(unmark(value), marksOf(value) & ~EPHEMERAL));
  }
  return owner.guessOf?.(name)(given, module.prefix) ?? UNKNOWN;
}
