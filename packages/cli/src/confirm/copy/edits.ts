// Changes to the text of a configuration file, in native or JSON syntax alike.
import { type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import type { Attribute, Block, Body } from "@tfsim/core/syntax/ast.js";
import type { JsonNode, JsonProperty } from "@tfsim/core/syntax/json/node.js";

export interface Edit {
  readonly range: SourceRange;
  readonly text: string;
}

const UP_TO_BRACE = /(?:\s|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\/)*\}/y;

/** A native block from its type to its closing brace. */
export function extentOf({ range, body }: Block): SourceRange {
  if (body.kind !== "native") return range;
  const items = [...body.attributes.values()].map((attribute) => attribute.range).concat(body.blocks.map(extentOf));
  UP_TO_BRACE.lastIndex = items.reduce((last, { end }) => Math.max(last, end), body.range.start + 1);
  if (!UP_TO_BRACE.test(range.file.text)) throw new Error(`a block in ${range.file.name} has no closing brace`);
  return { ...range, end: UP_TO_BRACE.lastIndex };
}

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

/** The edits must not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, position] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.range.start - b.range.start)) {
    result += text.slice(position, edit.range.start) + edit.text;
    position = edit.range.end;
  }
  return result + text.slice(position);
}
