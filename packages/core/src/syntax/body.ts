import { type Diagnostic, diagnose } from "../diagnostics.js";
import type { Attribute, Block, Body, MergedBody, NativeBody } from "./ast.js";
import { readJsonAttributes, rejectJsonLeftovers, splitJsonBody } from "./json/body.js";
import { type Content, missingArgument, type PartialContent, type Shape } from "./shape.js";

export { type Content, type PartialContent, type Shape, shapeOf } from "./shape.js";

/** Reads a body that may hold nothing but what the shape names. */
export function readBody(body: Body, shape: Shape, diagnostics: Diagnostic[]): Content {
  const content = readPartOfBody(body, shape, diagnostics);
  rejectLeftovers(content.remainder, shape, diagnostics);
  return content;
}

/** Reads what the shape names, and keeps the rest for a later reading. */
export function readPartOfBody(body: Body, shape: Shape, diagnostics: Diagnostic[]): PartialContent {
  const content = split(body, shape, diagnostics);
  for (const [name, { required }] of shape.attributes) {
    if (required && !content.attributes.has(name)) diagnostics.push(missingArgument(name, body.range));
  }
  return content;
}

/** Reads a body that holds arguments of any name, and no blocks. */
export function readAttributes(body: Body, diagnostics: Diagnostic[]): ReadonlyMap<string, Attribute> {
  if (body.kind === "json") return readJsonAttributes(body.node, diagnostics);
  if (body.kind === "merged") {
    return new Map([...readAttributes(body.base, diagnostics), ...readAttributes(body.override, diagnostics)]);
  }
  const [block] = body.blocks;
  if (block) {
    const detail = "Only arguments may be written here.";
    diagnostics.push(diagnose(["unexpected-block", block.type], detail, block.range));
  }
  return body.attributes;
}

/** An override's argument replaces the one of its name, and its blocks replace all those of their type. */
export function mergeBodies(base: Body, override: Body): MergedBody {
  return { kind: "merged", base, override, range: base.range };
}

/** The type of the blocks that a block stands for: a `dynamic` block's is its label. */
export function generatedType({ type, labels }: Block): string {
  return type === "dynamic" ? (labels[0] ?? type) : type;
}

function split(body: Body, shape: Shape, diagnostics: Diagnostic[]): PartialContent {
  if (body.kind === "native") return splitNativeBody(body, shape, diagnostics);
  if (body.kind === "json") return splitJsonBody(body, shape, diagnostics);
  const base = split(body.base, shape, diagnostics);
  const override = split(body.override, shape, diagnostics);
  const replaced = new Set(override.blocks.map(generatedType));
  return {
    attributes: new Map([...base.attributes, ...override.attributes]),
    blocks: [...base.blocks.filter((block) => !replaced.has(generatedType(block))), ...override.blocks],
    remainder: mergeBodies(base.remainder, override.remainder),
  };
}

function splitNativeBody(body: NativeBody, shape: Shape, diagnostics: Diagnostic[]): PartialContent {
  const attributes = new Map<string, Attribute>();
  const otherAttributes = new Map<string, Attribute>();
  for (const [name, attribute] of body.attributes) {
    (shape.attributes.has(name) ? attributes : otherAttributes).set(name, attribute);
  }
  const blocks: Block[] = [];
  const otherBlocks: Block[] = [];
  for (const block of body.blocks) {
    const labels = shape.blocks.get(block.type);
    if (!labels) otherBlocks.push(block);
    else if (labels.length === block.labels.length) blocks.push(block);
    else diagnostics.push(wrongLabels(block, labels));
  }
  const remainder: Body = { kind: "native", attributes: otherAttributes, blocks: otherBlocks, range: body.range };
  return { attributes, blocks, remainder };
}

function wrongLabels({ type, labels, range }: Block, names: readonly string[]): Diagnostic {
  const missing = names[labels.length];
  return diagnose(
    missing === undefined ? ["extraneous-label", type] : ["missing-label", missing, type],
    `A ${type} block takes ${names.length === 0 ? "no labels" : `these labels: ${names.join(", ")}`}.`,
    range,
  );
}

function rejectLeftovers(body: Body, shape: Shape, diagnostics: Diagnostic[]): void {
  if (body.kind === "json") {
    rejectJsonLeftovers(body, diagnostics);
  } else if (body.kind === "merged") {
    rejectLeftovers(body.base, shape, diagnostics);
    rejectLeftovers(body.override, shape, diagnostics);
  } else {
    for (const { name, nameRange } of body.attributes.values()) {
      const hint = shape.blocks.has(name) ? ` It is a block: write ${name} { … } with no "=".` : "";
      const detail = `This block has no argument "${name}".${hint}`;
      diagnostics.push(diagnose("unsupported-argument", detail, nameRange));
    }
    for (const { type, range } of body.blocks) {
      const hint = shape.attributes.has(type) ? ` It is an argument: write ${type} = ….` : "";
      const detail = `A "${type}" block cannot be written here.${hint}`;
      diagnostics.push(diagnose("unsupported-block-type", detail, range));
    }
  }
}
