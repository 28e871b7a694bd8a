import { type Diagnostic, diagnose, type SourceRange } from "../diagnostics.js";
import type { Dialect } from "../eval/scope.js";
import type { Label } from "../labels.js";
import { applyConstraint, type TypeConstraint } from "../values/constraint.js";
import { ConversionError } from "../values/convert.js";
import { isNull } from "../values/inspect.js";
import { deepMarks, mark } from "../values/marks.js";
import { settleType } from "../values/settle-type.js";
import type { Type } from "../values/type.js";
import { EPHEMERAL, SENSITIVE, Unknown, type Value } from "../values/value.js";
import type { Variable } from "./module.js";

export interface VariableContext {
  /** Whether the variable belongs to the root module. */
  readonly root: boolean;
  /** Where the given value is written, if anywhere. */
  readonly range?: SourceRange | undefined;
  /** The default is `terraform`. */
  readonly dialect?: Dialect | undefined;
}

function withMarks({ sensitive, ephemeral }: Variable, value: Value): Value {
  return mark(value, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0));
}

/** The type of the values that a constraint gives, in which no attribute is optional any more. */
export function valueType(constraint: TypeConstraint | undefined): Type {
  return constraint ? settleType(constraint.type) : "dynamic";
}

/** What `var.NAME` is before anything is known of its value. */
export function unknownVariable(variable: Variable): Value {
  return withMarks(variable, new Unknown(valueType(variable.constraint)));
}

/** What `var.NAME` is, from what was given for it. After an error it is unknown. Validations are not checked. */
export function variableValue(
  variable: Variable,
  given: Value | undefined,
  { root, range = variable.range, dialect }: VariableContext,
  diagnostics: Diagnostic[],
): Value {
  const { name, constraint, nullable, default: fallback } = variable;
  const refuse = (label: Label, detail: string, at = range): Value => {
    diagnostics.push(diagnose(label, detail, at));
    return unknownVariable(variable);
  };
  if (given === undefined || (nullable === false && isNull(given))) {
    if (fallback !== undefined) return withMarks(variable, fallback);
    if (given !== undefined) return refuse("required-variable-not-set", `var.${name} is not nullable, and got null.`);
    const label = root ? "no-value-for-required-variable" : "required-variable-not-set";
    return refuse(label, `var.${name} has no default, and was given no value.`);
  }
  const value = constraint ? applyConstraint(given, constraint) : given;
  if (value instanceof ConversionError) {
    // The reason may name keys of the value.
    const reason = variable.sensitive || deepMarks(given) !== 0 ? "it has another type" : value.message;
    const at = dialect === "opentofu" ? variable.range : range;
    return refuse("invalid-value-for-input-variable", `The value does not suit var.${name}: ${reason}.`, at);
  }
  if (!variable.ephemeral && deepMarks(value) & EPHEMERAL) {
    const label = dialect === "opentofu" ? "variable-does-not-allow-ephemeral-value" : "ephemeral-value-not-allowed";
    return refuse(label, `var.${name} needs ephemeral = true to take an ephemeral value.`);
  }
  return withMarks(variable, value);
}
