import { cached } from "../../cached.js";
import type { Body, Traversal } from "../../syntax/ast.js";
import { freeTraversals } from "../../syntax/walk.js";
import type { BlockSchema } from "../../values/schema.js";
import { referencesOf } from "../references.js";
import type { Reference } from "../scope.js";
import { type CompiledBlock, type CompiledBody, compileBody } from "./compile.js";

const referencesInCompiled = cached((body: CompiledBody) => referencesOf(traversalsIn(body)));

/** Every valid reference that decoding might follow, even in a `dynamic` block that makes nothing. */
export function referencesInBody(body: Body, schema: BlockSchema): readonly Reference[] {
  return referencesInCompiled(compileBody(body, schema));
}

/** The traversals that start outside the body, whether or not they are valid references. */
export function traversalsInBody(body: Body, schema: BlockSchema): readonly Traversal[] {
  return traversalsIn(compileBody(body, schema));
}

function traversalsIn(body: CompiledBody): Traversal[] {
  return [
    ...body.arguments.flatMap(({ attribute }) => freeTraversals(attribute.value)),
    ...body.blockTypes.flatMap(({ blocks }) => blocks.flatMap(traversalsInBlock)),
  ];
}

function traversalsInBlock({ body, dynamic }: CompiledBlock): Traversal[] {
  if (!dynamic) return traversalsIn(body);
  const repeated = [...(dynamic.label ? freeTraversals(dynamic.label) : []), ...traversalsIn(body)];
  return [...freeTraversals(dynamic.forEach), ...repeated.filter(({ root }) => root !== dynamic.iterator)];
}
