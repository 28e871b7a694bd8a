import type { Attribute, Block, Body } from "@tfsim/core/syntax/ast.js";
import { readAttributes, readPartOfBody, shapeOf } from "@tfsim/core/syntax/body.js";
import { asKeyword } from "@tfsim/core/syntax/static.js";
import { elementsOf, NOTHING, structureOf } from "./flow.js";
import { follow, type Names, withName } from "./follow.js";
import type { Usage } from "./usage.js";

// Bodies are read here with no schema. What is wrong with one is reported when it is decoded.

const WITH_DYNAMIC = shapeOf({ blocks: { dynamic: ["type"] } });

const DYNAMIC = shapeOf({ optional: ["for_each", "iterator", "labels"], blocks: { content: [] } });

interface Contents {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

/** In JSON only a schema could tell a block from an argument, so all but `dynamic` are taken for arguments. */
function contentsOf(body: Body): Contents {
  if (body.kind === "native") return { attributes: [...body.attributes.values()], blocks: body.blocks };
  if (body.kind === "json") {
    const { blocks, remainder } = readPartOfBody(body, WITH_DYNAMIC, []);
    return { attributes: [...readAttributes(remainder, []).values()], blocks };
  }
  const sides = [contentsOf(body.base), contentsOf(body.override)];
  return { attributes: sides.flatMap((side) => side.attributes), blocks: sides.flatMap((side) => side.blocks) };
}

function blockIn(usage: Usage, type: string): Usage {
  const part = usage.part(type);
  part.written.add("block");
  return part;
}

/** Records the arguments and blocks that a body has. Given `names`, follows its expressions too. */
export function traceBody(body: Body, usage: Usage, names?: Names): void {
  const { attributes, blocks } = contentsOf(body);
  for (const { name, value } of attributes) {
    if (body.kind === "native" || !usage.part(name).written.has("block")) usage.part(name).written.add("argument");
    if (names) follow(value, names);
  }
  for (const block of blocks) {
    const [label] = block.labels;
    if (block.type === "dynamic" && label !== undefined) traceDynamic(block.body, label, blockIn(usage, label), names);
    else traceBody(block.body, blockIn(usage, block.type), names);
  }
}

function traceDynamic(body: Body, type: string, usage: Usage, names: Names | undefined): void {
  const { attributes, blocks } = readPartOfBody(body, DYNAMIC, []);
  const [collection, iterator] = [attributes.get("for_each"), attributes.get("iterator")];
  const elements = names && collection ? elementsOf(follow(collection.value, names)) : NOTHING;
  const name = (iterator && asKeyword(iterator.value)) ?? type;
  const inner = names && withName(names, name, structureOf(new Map([["value", elements]])));
  for (const content of blocks) traceBody(content.body, usage, inner);
}
