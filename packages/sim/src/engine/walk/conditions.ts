import { checkCondition } from "@tfsim/core/config/condition.js";
import type { Condition } from "@tfsim/core/config/module.js";
import { diagnose, type SourceRange } from "@tfsim/core/diagnostics.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import type { PlainCode } from "@tfsim/core/labels.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { Node } from "../graph/nodes.js";
import type { FailureCause } from "../outcome.js";
import type { Instance } from "./instance.js";
import { isAboutInvention } from "./invented-answers.js";
import type { Walk } from "./walk.js";

const KINDS = {
  validation: { code: "invalid-value-for-variable", cause: "validation" },
  output: { code: "module-output-value-precondition-failed", cause: "precondition" },
  precondition: { code: "resource-precondition-failed", cause: "precondition" },
  postcondition: { code: "resource-postcondition-failed", cause: "postcondition" },
  check: { code: "check-block-assertion-failed", cause: "check" },
} as const satisfies Record<string, { code: PlainCode; cause: FailureCause }>;

const UNDECIDED = diagnose(
  "check-block-assertion-known-after-apply",
  "The condition reads a value that only an apply can give.",
);

interface Checked {
  readonly node: Node;
  readonly scope: Scope;
  readonly address: string;
  /** Where a false condition is reported, if not at the condition itself. */
  readonly range?: SourceRange | undefined;
}

export const isInCheck = (node: Node): boolean => node.kind === "data" && node.resource.check !== undefined;

/** False when a condition failed the step. One that is not known yet is left for the apply. */
export function conditionsHold(
  walk: Walk,
  kind: keyof typeof KINDS,
  conditions: readonly Condition[],
  { node, scope, address, range }: Checked,
): boolean {
  const { code, cause } = KINDS[kind];
  const isLenient = walk.mode === "before-destroy" || walk.run.rules.refreshesOnly;
  const onlyWarns = kind === "check" || isInCheck(node) || (isLenient && kind !== "validation");
  let ok = true;
  for (const condition of conditions) {
    const held = checkCondition(condition, code, scope, walk.diagnostics, range);
    if (held === undefined) walk.unsettled[node.index] = 1;
    if (held === undefined && kind === "check") {
      const diagnostic = { ...UNDECIDED, range: condition.condition.range };
      walk.run.undecided.push({ cause, origin: "core", diagnostic, address });
    }
    const isFalse = held === false && walk.diagnostics.at(-1)?.code === code;
    if (isFalse && (onlyWarns || isAboutInvention(walk.run, address, condition))) walk.settle(address, cause, true);
    else ok = walk.settle(address, isFalse ? cause : "evaluation") && ok;
  }
  return ok;
}

export function preconditionsHold(walk: Walk, instance: Instance): boolean {
  const { node, address } = instance;
  const conditions = node.resource.preconditions;
  return (
    conditions.length === 0 || conditionsHold(walk, "precondition", conditions, { node, scope: instance, address })
  );
}

export function postconditionsHold(walk: Walk, instance: Instance, self: Value): boolean {
  const { node, address } = instance;
  const conditions = node.resource.postconditions;
  instance.self = self;
  return (
    conditions.length === 0 || conditionsHold(walk, "postcondition", conditions, { node, scope: instance, address })
  );
}
