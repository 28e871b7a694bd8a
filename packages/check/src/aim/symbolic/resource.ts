import { contentsOf, dynamicPartsOf } from "@tfsim/core/flow/bodies.js";
import type { Body } from "@tfsim/core/syntax/ast.js";
import { generatedType } from "@tfsim/core/syntax/body.js";
import { Num } from "@tfsim/core/values/number.js";
import { and, choice, open, or } from "../logic/formula.js";
import type { Reader } from "./reader.js";
import { NEVER_NULL, Symbolic } from "./symbolic.js";
import { nameOf } from "./values.js";

/** The blocks of one type, if all are `dynamic`. A provider may add or drop some, so this steers and proves nothing. */
function generatedBlocks(type: string | undefined, body: Body, reader: Reader): Symbolic | undefined {
  const blocks = contentsOf(body).blocks.filter((block) => generatedType(block) === type);
  const sources = blocks.flatMap((block) => (block.type === "dynamic" && dynamicPartsOf(block).forEach) || []);
  if (sources.length === 0 || sources.length < blocks.length) return undefined;
  return new Symbolic({
    has: (key) =>
      key.constant instanceof Num
        ? and(or(...sources.map((source) => reader.valueOf(source).isFilled()), choice()), open())
        : undefined,
  });
}

/** One instance of a resource. `reader` reads its `body`. */
export function resourceInstance(body?: Body, reader?: Reader): Symbolic {
  const at = (key: Symbolic): Symbolic | undefined => body && reader && generatedBlocks(nameOf(key), body, reader);
  return new Symbolic({ ...NEVER_NULL, kind: "block", isDeclared: true, at });
}
