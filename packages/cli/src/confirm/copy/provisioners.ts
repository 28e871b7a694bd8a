// Every provisioner becomes a local-exec whose interpreter is the recorder, which runs nothing.

import { PROVISIONER_SCHEMAS } from "@tfsim/core/config/provisioner-schemas.js";
import { type Diagnostic, diagnose, textOf } from "@tfsim/core/diagnostics.js";
import type { Attribute, Block, Body } from "@tfsim/core/syntax/ast.js";
import { readBody, readPartOfBody } from "@tfsim/core/syntax/body.js";
import { type Edit, extentOf } from "@tfsim/core/syntax/edit.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { shapeOf } from "@tfsim/core/syntax/shape.js";
import { expressionFor, propertiesOf } from "./edits.js";

const HOLDER = shapeOf({ blocks: { provisioner: ["type"] } });
const META = ["when", "on_failure"];

interface Swapped {
  /** Kept as they are written. A local-exec evaluates its `connection`, and never opens it. */
  readonly kept: readonly Attribute[];
  readonly connections: readonly Block[];
  /** New arguments, as native expressions. */
  readonly added: readonly (readonly [name: string, expression: string])[];
}

function swapped(block: Block, recorder: readonly string[], problems: Diagnostic[]): Swapped {
  const type = block.labels[0] as string;
  const schema = PROVISIONER_SCHEMAS.get(type);
  if (!schema) problems.push(diagnose("unknown-provisioner", type, block.range));
  const optional = [...(schema?.attributes.keys() ?? [])];
  const shape = shapeOf({ optional: [...optional, ...META], blocks: { connection: [], _: [] } });
  const { attributes, blocks } = readBody(block.body, shape, problems);
  const escaped = blocks
    .filter(({ type }) => type === "_")
    .map(({ body }) => readBody(body, shapeOf({ optional }), problems));
  const written = [attributes, ...escaped.map((content) => content.attributes)].flatMap((each) => [...each.values()]);
  const isKept = ({ name }: Attribute): boolean => name === "command" || META.includes(name);
  const others = written.filter((attribute) => !isKept(attribute)).map(({ value }) => printExpression(value));
  // The other arguments are still evaluated, so their errors, dependencies and sensitivity stay.
  const words = [...recorder, type].map((word) =>
    printExpression({ kind: "literal", value: word, range: block.range }),
  );
  const interpreter = `[${words.join(", ")}, sha1(jsonencode([${others.join(", ")}]))]`;
  return {
    kept: written.filter(isKept),
    connections: blocks.filter(({ type }) => type === "connection"),
    added: [["interpreter", interpreter], ...(type === "local-exec" ? [] : [["command", '"none"'] as const])],
  };
}

function nativeText({ kept, connections, added }: Swapped): string {
  const lines = [
    ...kept.map(({ range }) => textOf(range)),
    ...added.map(([name, expression]) => `${name} = ${expression}`),
    ...connections.map((block) => textOf(extentOf(block))),
  ];
  return `provisioner "local-exec" {\n${lines.join("\n")}\n}`;
}

function jsonText({ kept, connections, added }: Swapped, { range }: Block): string {
  const members = [
    ...kept.map((attribute) => textOf(attribute.range)),
    ...added.map(([name, expression]) => `"${name}": ${expressionFor(range, expression)}`),
    ...connections.flatMap(({ body }) => (body.kind === "json" ? `"connection": ${textOf(body.node.range)}` : [])),
  ];
  return `{"local-exec": {${members.join(", ")}}}`;
}

/** For the body of a `resource` or `removed` block. With any problem, the edits must not be used. */
export function swappingProvisioners(body: Body, recorder: readonly string[], problems: Diagnostic[]): Edit[] {
  const { blocks } = readPartOfBody(body, HOLDER, problems);
  const swap = (block: Block): Swapped => swapped(block, recorder, problems);
  if (body.kind !== "json") return blocks.map((block) => ({ range: extentOf(block), text: nativeText(swap(block)) }));
  return propertiesOf(body.node).flatMap(({ name, value: { range } }) => {
    const within = blocks.filter((block) => block.range.start >= range.start && block.range.start < range.end);
    if (name !== "provisioner" || within.length === 0) return [];
    return { range, text: `[${within.map((block) => jsonText(swap(block), block)).join(", ")}]` };
  });
}
