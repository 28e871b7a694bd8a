import type { Condition } from "@tfsim/core/config/module.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { walk } from "@tfsim/core/syntax/walk.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { Null } from "@tfsim/core/values/value.js";

/** What a test's assertions show of the parts of resources. */
export interface Tested {
  /** `==` never converts, so an attribute that is expected to equal a set or a number is one. */
  readonly types: ReadonlyMap<Usage, Json>;
  /** An attribute that is expected to be null is not computed. */
  readonly nulls: ReadonlySet<Usage>;
  /** What only the assertions read. */
  readonly reads: ReadonlySet<Usage>;
}

/** What is read through one of these may have been converted on the way. */
const INDIRECT = new Set(["var", "local", "module", "output", "run"]);

function isAttribute(expression: Expression): boolean {
  if (expression.kind === "access") return isAttribute(expression.source);
  return expression.kind === "traversal" && !INDIRECT.has(expression.root);
}

function evidentType(expression: Expression): Json | undefined {
  if (expression.kind === "call") {
    const [, kind] = /^to(list|set|map)$/.exec(expression.name) ?? [];
    return kind && [kind, "dynamic"];
  }
  if (expression.kind !== "literal") return expression.kind === "template" ? "string" : undefined;
  return expression.value instanceof Null ? undefined : (typeOf(expression.value) as string);
}

function partsOfResources(flow: Flow): Set<Usage> {
  const parts = new Set([...flow.sites.declarations.values()].map(flow.usageOf));
  for (const { fields, element } of parts) {
    for (const part of fields.values()) parts.add(part);
    if (element) parts.add(element);
  }
  return parts;
}

/** Adds the assertions to `flow`. */
export function learnFromTests(flow: Flow, asserts: readonly Condition[]): Tested {
  const readBefore = new Set([...partsOfResources(flow)].filter(({ isRead }) => isRead));
  flow.observe(asserts);
  const reads = new Set([...partsOfResources(flow)].filter((part) => part.isRead && !readBefore.has(part)));
  const [types, nulls] = [new Map<Usage, Json>(), new Set<Usage>()];
  const learn = (attribute: Expression, other: Expression): void => {
    const usage = isAttribute(attribute) ? flow.tracesAt(flow.sites.root).get(attribute)?.forms[0] : undefined;
    if (!(usage instanceof Usage)) return;
    const type = types.get(usage) ?? evidentType(other);
    if (type) types.set(usage, type);
    if (other.kind === "literal" && other.value instanceof Null) nulls.add(usage);
  };
  for (const { condition } of asserts) {
    walk(condition, (part) => {
      if (part.kind !== "binary" || part.operator !== "==") return;
      learn(part.left, part.right);
      learn(part.right, part.left);
    });
  }
  return { types, nulls, reads };
}
