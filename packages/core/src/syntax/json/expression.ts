import { cached } from "../../cached.js";
import { diagnose, type SourceRange } from "../../diagnostics.js";
import type { Expression, Group } from "../ast.js";
import { parseEmbedded } from "../native/parse.js";
import type { JsonNode } from "./node.js";

/** Caches elsewhere are keyed by expression, so each node gives the same one every time. */
export const jsonExpression: (node: JsonNode) => Expression = cached(translate);

function translate(node: JsonNode): Expression {
  const { range } = node;
  if (node.kind === "array") return { kind: "tuple", items: node.items.map(translate), range };
  if (node.kind === "scalar") {
    const { value } = node;
    return typeof value === "string" ? template(value, range) : { kind: "literal", value, range };
  }
  const names = new Set<string>();
  for (const { name, nameRange } of node.properties) {
    if (names.has(name)) {
      const detail = `This object already has an attribute "${name}".`;
      return {
        kind: "invalid",
        diagnostic: diagnose("duplicate-object-attribute", detail, nameRange),
        range,
      };
    }
    names.add(name);
  }
  const items = node.properties.map(({ name, nameRange, value }) => ({
    key: template(name, nameRange),
    value: translate(value),
  }));
  return { kind: "object", items, range };
}

function template(json: string, range: SourceRange): Group {
  return { kind: "group", inner: parseEmbedded(json, range, "template"), json, range };
}
