import { type Diagnostic, diagnose } from "../../diagnostics.js";
import { runExpression } from "../../eval/program.js";
import type { Label } from "../../labels.js";
import type { StaticStep } from "../../syntax/ast.js";
import { type BlockSchema, isSingle } from "../../values/schema.js";
import { Unknown } from "../../values/value.js";

/** Checks the steps taken from one instance against its schema, with no need of a value. */
export function checkSchemaPath(schema: BlockSchema, steps: readonly StaticStep[], diagnostics: Diagnostic[]): void {
  const [step, next, ...others] = steps;
  if (!step) return;
  const fail = (label: Label, detail: string, { range }: StaticStep): void => {
    diagnostics.push(diagnose(label, detail, range));
  };
  if (step.kind === "key") {
    fail("invalid-index-operation", "An attribute is read here as .NAME, without brackets.", step);
    return;
  }
  const { name, range } = step;
  const attribute = schema.attributes.get(name);
  const nested = schema.blocks.get(name);
  if (attribute) {
    const source = { kind: "literal", value: new Unknown(attribute.type), range } as const;
    if (next) runExpression({ kind: "access", source, steps: steps.slice(1), range }, undefined, diagnostics);
  } else if (!nested) {
    fail("unsupported-attribute", `This object has no attribute "${name}".`, step);
  } else if (isSingle(nested.nesting)) {
    checkSchemaPath(nested.block, steps.slice(1), diagnostics);
  } else if (next && nested.nesting === "set") {
    fail("cannot-index-a-set-value", `The "${name}" blocks are a set: use a for expression, or one().`, next);
  } else if (next?.kind === "attribute" && nested.nesting === "list") {
    fail("invalid-operation", `The "${name}" blocks are a list: choose one, as in ${name}[0].${next.name}.`, next);
  } else checkSchemaPath(nested.block, others, diagnostics);
}
