import { type Diagnostic, diagnose, positionOf, type SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import { Null } from "../../values/value.js";
import type { Attribute, Block, JsonBody } from "../ast.js";
import type { PartialContent, Shape } from "../shape.js";
import { jsonExpression } from "./expression.js";
import type { JsonNode, JsonProperty } from "./node.js";

const COMMENT = "//";

/** What an object lacks is reported at its closing brace. */
export function jsonBody(node: JsonNode): JsonBody {
  const { file, start, end } = node.range;
  const at = node.kind === "object" ? end - 1 : start;
  return { kind: "json", node, range: { file, start: at, end: at + 1 } };
}

export function splitJsonBody(body: JsonBody, shape: Shape, diagnostics: Diagnostic[]): PartialContent {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  const others: JsonProperty[] = [];

  function addBlocks(type: string, node: JsonNode, labels: readonly string[], names: readonly string[]): void {
    const range = opening(node);
    const nextLabel = names[labels.length];
    if (nextLabel !== undefined) {
      const properties = propertiesOf(node, diagnostics);
      if (properties.length === 0) {
        const detail = `A property is needed here, whose name is the ${nextLabel} of the ${type} block.`;
        diagnostics.push(diagnose("missing-block-label", detail, range));
      }
      for (const { name, value } of properties) addBlocks(type, value, [...labels, name], names);
    } else if (node.kind !== "scalar") {
      for (const item of itemsOf(node)) blocks.push({ type, labels, body: jsonBody(item), range });
    } else if (!isJsonNull(node)) {
      diagnostics.push(incorrectType(node, `A ${type} block is an object, and several are an array of objects.`));
    }
  }

  for (const property of propertiesOf(body.node, diagnostics)) {
    const labelNames = shape.blocks.get(property.name);
    if (shape.attributes.has(property.name)) addAttribute(attributes, property, "duplicate-argument", diagnostics);
    else if (labelNames) addBlocks(property.name, property.value, [], labelNames);
    else if (property.name !== COMMENT) others.push(property);
  }
  const node: JsonNode = { kind: "object", properties: others, range: body.node.range };
  return { attributes, blocks, remainder: { kind: "json", node, range: body.range } };
}

export function rejectJsonLeftovers({ node }: JsonBody, diagnostics: Diagnostic[]): void {
  for (const { name, nameRange } of propertiesOf(node, diagnostics)) {
    const detail = `"${name}" is neither an argument nor a block type here.`;
    diagnostics.push(diagnose("extraneous-json-object-property", detail, nameRange));
  }
}

export function readJsonAttributes(node: JsonNode, diagnostics: Diagnostic[]): ReadonlyMap<string, Attribute> {
  const attributes = new Map<string, Attribute>();
  if (node.kind !== "object") {
    diagnostics.push(incorrectType(node, "The arguments must be written as one object."));
    return attributes;
  }
  for (const property of node.properties) {
    if (property.name !== COMMENT) addAttribute(attributes, property, "duplicate-attribute-definition", diagnostics);
  }
  return attributes;
}

function addAttribute(
  attributes: Map<string, Attribute>,
  { name, nameRange, value }: JsonProperty,
  duplicateLabel: Label,
  diagnostics: Diagnostic[],
): void {
  const earlier = attributes.get(name);
  if (earlier) {
    const detail = `"${name}" is already set on line ${positionOf(earlier.range).line}.`;
    diagnostics.push(diagnose(duplicateLabel, detail, nameRange));
    return;
  }
  const range = { ...nameRange, end: value.range.end };
  attributes.set(name, { name, nameRange, value: jsonExpression(value), range });
}

/** An array of objects counts as one object with all their properties. */
function propertiesOf(node: JsonNode, diagnostics: Diagnostic[]): readonly JsonProperty[] {
  if (isJsonNull(node)) return [];
  return itemsOf(node).flatMap((item) => {
    if (item.kind === "object") return item.properties;
    diagnostics.push(incorrectType(item, "An object, or an array of objects, is needed here."));
    return [];
  });
}

const itemsOf = (node: JsonNode): readonly JsonNode[] => (node.kind === "array" ? node.items : [node]);

const isJsonNull = (node: JsonNode): boolean => node.kind === "scalar" && node.value instanceof Null;

function opening({ kind, range }: JsonNode): SourceRange {
  return kind === "scalar" ? range : { ...range, end: range.start + 1 };
}

function incorrectType(node: JsonNode, detail: string): Diagnostic {
  return diagnose("incorrect-json-value-type", detail, opening(node));
}
