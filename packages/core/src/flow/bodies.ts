// Bodies are read here with no schema. What is wrong with one is reported when it is decoded.

import type { Attribute, Block, Body, Expression } from "../syntax/ast.js";
import { generatedType, readAttributes, readPartOfBody } from "../syntax/body.js";
import { shapeOf } from "../syntax/shape.js";
import { asKeyword } from "../syntax/static.js";
import { iteratorOver } from "./namespace.js";
import { NOTHING, type Trace } from "./trace.js";
import type { Symbols, Tracer } from "./tracer.js";
import type { Usage } from "./usage.js";
import { feed, usedAs } from "./uses.js";

const WITH_DYNAMIC = shapeOf({ blocks: { dynamic: ["type"] } });

const DYNAMIC = shapeOf({ optional: ["for_each", "iterator", "labels"], blocks: { content: [] } });

/** In JSON only a schema could tell a block from an argument, so all but `dynamic` are taken for arguments. */
export function contentsOf(body: Body): { attributes: ReadonlyMap<string, Attribute>; blocks: readonly Block[] } {
  if (body.kind === "native") return body;
  if (body.kind === "json") {
    const { blocks, remainder } = readPartOfBody(body, WITH_DYNAMIC, []);
    return { attributes: readAttributes(remainder, []), blocks };
  }
  const [base, override] = [contentsOf(body.base), contentsOf(body.override)];
  return {
    attributes: new Map([...base.attributes, ...override.attributes]),
    blocks: [...base.blocks, ...override.blocks],
  };
}

/** What a `dynamic` block goes over, the name of its iterator, and its `content`. */
export function dynamicPartsOf(block: Block): {
  forEach: Expression | undefined;
  name: string;
  contents: readonly Block[];
} {
  const { attributes, blocks } = readPartOfBody(block.body, DYNAMIC, []);
  const iterator = attributes.get("iterator");
  const name = (iterator && asKeyword(iterator.value)) ?? generatedType(block);
  return { forEach: attributes.get("for_each")?.value, name, contents: blocks };
}

/**
 * Records in `whole` what a body writes. Gives its arguments at any depth, and each dynamic block's `for_each` under
 * the block's name.
 */
export function traceBody(whole: Usage, outermost: Body, tracer: Tracer, outer: Symbols): [string, Trace][] {
  const found: [string, Trace][] = [];
  const declaration = whole.instanceOf;

  function visit(body: Body, usage: Usage, path: readonly string[], symbols: Symbols): void {
    const { attributes, blocks } = contentsOf(body);
    for (const { name, value } of attributes.values()) {
      usage.field(name).written.add(body.kind === "native" ? "argument" : "either");
      const trace = tracer.trace(value, symbols);
      usedAs(trace, name);
      if (declaration) feed(trace, declaration, [...path, name]);
      found.push([name, trace]);
    }
    for (const block of blocks) {
      const type = generatedType(block);
      usage.field(type).written.add("block");
      const [contents, inner] = block.type === "dynamic" ? expand(block, symbols) : [[block], symbols];
      for (const content of contents) visit(content.body, usage.field(type), [...path, type], inner);
    }
  }

  function expand(block: Block, symbols: Symbols): [readonly Block[], Symbols] {
    const { forEach, name, contents } = dynamicPartsOf(block);
    const collection = forEach ? tracer.trace(forEach, symbols) : NOTHING;
    found.push([generatedType(block), collection]);
    return [contents, new Map(symbols).set(name, iteratorOver(collection))];
  }

  visit(outermost, whole, [], outer);
  return found;
}
