import { referencesIn } from "../../eval/references.js";
import type { Expression } from "../../syntax/ast.js";
import { shapeOf } from "../../syntax/shape.js";
import { asKeyword } from "../../syntax/static.js";
import { applyConstraint, readTypeConstraint, type TypeConstraint } from "../../values/constraint.js";
import { ConversionError } from "../../values/convert.js";
import { isNull } from "../../values/inspect.js";
import type { Value } from "../../values/value.js";
import type { Variable } from "../module.js";
import { readConditions } from "./meta-arguments.js";
import { type Declaration, mergedBody, type Reader } from "./reader.js";

const ARGUMENTS = ["description", "default", "type", "sensitive", "ephemeral", "nullable", "deprecated"];
const SHAPES = {
  terraform: shapeOf({ optional: [...ARGUMENTS, "const"], blocks: { validation: [] } }),
  opentofu: shapeOf({ optional: ARGUMENTS, blocks: { validation: [] } }),
};

/** A module block gives these a meaning of its own. */
const RESERVED = "source version count for_each depends_on providers lifecycle locals provider _".split(" ");

export function readType(expression: Expression | undefined, reader: Reader): TypeConstraint | undefined {
  if (!expression) return undefined;
  if (expression.kind === "literal" && typeof expression.value === "string") {
    return reader.error("invalid-quoted-type-constraints", "Write the type without quotes.", expression.range);
  }
  const keyword = asKeyword(expression);
  if (keyword !== "list" && keyword !== "map") return readTypeConstraint(expression, reader.diagnostics);
  const { range } = expression;
  const args = [{ kind: "traversal", root: "any", steps: [], range } as const];
  return readType({ kind: "call", name: keyword, nameRange: range, args, expand: false, range }, reader);
}

function readDefault(
  expression: Expression,
  { constraint, nullable }: Pick<Variable, "constraint" | "nullable">,
  reader: Reader,
): Value | undefined {
  const refuse = (detail: string): undefined =>
    reader.error("invalid-default-value-for-variable", detail, expression.range);
  const written = reader.constant(expression);
  if (written === undefined) return undefined;
  const value = constraint ? applyConstraint(written, constraint) : written;
  if (value instanceof ConversionError) return refuse(`The default does not suit the type: ${value.message}.`);
  return nullable === false && isNull(value) ? refuse("The default is null, and nullable is false.") : value;
}

export function readVariable(block: Declaration, reader: Reader): Variable {
  const { labels, range } = block;
  const name = labels[0] as string;
  const { attributes, blocks } = reader.body(mergedBody(block), SHAPES[reader.dialect]);
  reader.checkName(name, "invalid-variable-name", range);
  if (RESERVED.includes(name)) {
    reader.error("invalid-variable-name", `"${name}" has a meaning of its own in a module block.`, range);
  }
  const validations = readConditions(blocks, "validation", reader);
  for (const { condition } of validations) {
    if (!referencesIn(condition).some((reference) => reference.kind === "var" && reference.name === name)) {
      reader.error("invalid-variable-validation-condition", `The condition must read var.${name}.`, condition.range);
    }
  }
  const deprecated = reader.string(attributes.get("deprecated"));
  const constraint = readType(attributes.get("type")?.value, reader);
  const nullable = reader.bool(attributes.get("nullable"));
  const fallback = attributes.get("default");
  return {
    range,
    name,
    description: reader.string(attributes.get("description")),
    constraint,
    writtenType: attributes.get("type")?.value,
    deprecated,
    default: fallback && readDefault(fallback.value, { constraint, nullable }, reader),
    nullable,
    sensitive: reader.bool(attributes.get("sensitive")) ?? false,
    ephemeral: reader.bool(attributes.get("ephemeral")) ?? false,
    constant: reader.bool(attributes.get("const")) ?? false,
    validations,
  };
}
