// Changes to the text of a configuration file, in native or JSON syntax alike.
import { type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import type { Attribute, Body } from "@tfsim/core/syntax/ast.js";
import { type Edit, extentOf } from "@tfsim/core/syntax/edit.js";
import type { JsonNode, JsonProperty } from "@tfsim/core/syntax/json/node.js";

export function propertiesOf(node: JsonNode): readonly JsonProperty[] {
  if (node.kind === "array") return node.items.flatMap(propertiesOf);
  return node.kind === "object" ? node.properties : [];
}

const lineBreaksOf = (range: SourceRange): string => textOf(range).replace(/[^\n]/g, "");

/** Removes the arguments and blocks with these names. The other lines keep their numbers. */
export function dropping(body: Body, isDropped: (name: string) => boolean): Edit[] {
  if (body.kind === "json") {
    // The name of a comment.
    return propertiesOf(body.node).flatMap(({ name, nameRange }) =>
      isDropped(name) ? { range: nameRange, text: '"//"' } : [],
    );
  }
  if (body.kind !== "native") return [];
  const ranges = [
    ...[...body.attributes.values()].flatMap(({ name, range }) => (isDropped(name) ? range : [])),
    ...body.blocks.flatMap((block) => (isDropped(block.type) ? extentOf(block) : [])),
  ];
  return ranges.map((range) => ({ range, text: lineBreaksOf(range) }));
}

const isJson = ({ file }: SourceRange): boolean => file.name.endsWith(".json");

/** A native expression as the file at `range` must hold it. */
export const expressionFor = (range: SourceRange, native: string): string =>
  isJson(range) ? JSON.stringify(`\${${native}}`) : native;

/** Gives an argument another value, which `text` spells in the syntax of its file. */
export function setting({ name, range }: Attribute, text: string): Edit {
  return { range, text: `${isJson(range) ? `"${name}":` : `${name} =`} ${text}${lineBreaksOf(range)}` };
}
