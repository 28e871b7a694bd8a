import type { ResourceMode } from "../../addresses.js";
import { parseReference, referencesIn } from "../../eval/references.js";
import type { Label } from "../../labels.js";
import type { Attribute, Body, Expression, StaticStep } from "../../syntax/ast.js";
import { mergeBodies, readPartOfBody } from "../../syntax/body.js";
import { type Content, type Shape, shapeOf } from "../../syntax/shape.js";
import { asKeyword, asNative } from "../../syntax/static.js";
import type { AttributePath, Resource, Trigger } from "../module.js";
import { checkOverride, literalKey, readConditions, readTraversal } from "./meta-arguments.js";
import type { Declaration, Reader } from "./reader.js";

const MANAGED_ONLY = ["create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"];
const CONDITIONS = { precondition: [], postcondition: [] };
const SHAPES = {
  terraform: shapeOf({ optional: MANAGED_ONLY, blocks: { ...CONDITIONS, action_trigger: [] } }),
  opentofu: shapeOf({ optional: [...MANAGED_ONLY, "enabled"], blocks: CONDITIONS }),
};
const HOLDER = shapeOf({ blocks: { lifecycle: [] } });

/** Unlike any other nested block, `lifecycle` is overridden argument by argument. */
export function lifecycleContent({ body, overrides }: Declaration, shape: Shape, reader: Reader): Content {
  const bodies = [body, ...overrides].flatMap((layer, index) => {
    const block = reader.single(readPartOfBody(layer, HOLDER, []).blocks, "lifecycle");
    if (block && index > 0) checkOverride(block.body, reader);
    return block?.body ?? [];
  });
  if (bodies.length === 0) return { attributes: new Map(), blocks: [] };
  return reader.body(bodies.reduce<Body>(mergeBodies, bodies.shift() as Body), shape);
}

function pathOf(steps: readonly StaticStep[]): AttributePath {
  return steps.map((step) => (step.kind === "attribute" ? step.name : literalKey(step.key)));
}

function readIgnoreChanges(
  attribute: Attribute | undefined,
  reader: Reader,
): Pick<Resource, "ignoreChanges" | "ignoredSteps"> {
  if (attribute && asKeyword(attribute.value) === "all") return { ignoreChanges: "all", ignoredSteps: [] };
  const ignoredSteps = reader.list(attribute).flatMap((item): StaticStep[][] => {
    if ((item.kind === "literal" && item.value === "*") || (item.kind === "group" && item.json === "*")) {
      reader.error("invalid-ignore-changes-wildcard", "Write ignore_changes = all.", item.range);
      return [];
    }
    const traversal = readTraversal(item, reader);
    return traversal ? [[{ kind: "attribute", name: traversal.root, range: item.range }, ...traversal.steps]] : [];
  });
  return { ignoreChanges: ignoredSteps.map(pathOf), ignoredSteps };
}

function checkTriggerReferences(expression: Expression, reader: Reader): boolean {
  const errors = reader.diagnostics.length;
  const references = referencesIn(expression);
  for (const reference of references) {
    const { kind } = reference;
    const isKey = kind === "count" || kind === "each";
    if (kind === "resource" || (isKey && reference.name === (kind === "count" ? "index" : "key"))) continue;
    const label: Label = ["invalid-trigger-reference", isKey ? `${kind} ` : ""];
    reader.error(label, "Only resources, count.index and each.key may be read here.", expression.range);
  }
  if (references.filter(({ kind }) => kind === "resource").length !== 1) {
    reader.error("invalid-replace-triggered-by-expression", "Each entry names one resource.", expression.range);
  }
  return reader.diagnostics.length === errors;
}

function readTrigger(item: Expression, reader: Reader): Trigger | undefined {
  const expression = asNative(item);
  const { range } = item;
  if (!checkTriggerReferences(expression, reader)) return undefined;
  const source = expression.kind === "access" ? expression.source : expression;
  const parsed = source.kind === "traversal" ? parseReference(source) : undefined;
  const steps = [...(parsed?.steps ?? []), ...(expression.kind === "access" ? expression.steps : [])];
  if (parsed?.reference?.kind !== "resource" || steps.some(({ kind }) => kind === "splat")) {
    const detail = "An entry is a resource, one of its instances, or an attribute of either.";
    return reader.error("invalid-replace-triggered-by-expression", detail, range);
  }
  const [first] = steps;
  let key: Expression | undefined;
  if (first?.kind === "index") key = first.key;
  if (first?.kind === "key") key = { kind: "literal", value: first.key, range: first.range };
  const path = steps.slice(key ? 1 : 0);
  if (!path.every((step) => step.kind === "attribute" || step.kind === "key")) {
    return reader.unsupported("a computed index into an attribute in replace_triggered_by", range);
  }
  return { range, resource: parsed.reference.id, key, path: pathOf(path) };
}

export type Lifecycle = Pick<
  Resource,
  | "createBeforeDestroy"
  | "preventDestroy"
  | "ignoreChanges"
  | "ignoredSteps"
  | "replaceTriggeredBy"
  | "preconditions"
  | "postconditions"
> & { readonly enabled: Attribute | undefined };

export function readLifecycle(block: Declaration, mode: ResourceMode, reader: Reader): Lifecycle {
  const { attributes, blocks } = lifecycleContent(block, SHAPES[reader.dialect], reader);
  for (const { name, nameRange } of attributes.values()) {
    if (mode === "managed" || !MANAGED_ONLY.includes(name)) continue;
    reader.error(["invalid-lifecycle-argument", mode], `Only a resource block can set ${name}.`, nameRange);
  }
  for (const { type, range } of blocks) {
    if (type === "action_trigger") reader.unsupported("action_trigger blocks", range);
  }
  const triggers = reader.list(attributes.get("replace_triggered_by"));
  return {
    enabled: attributes.get("enabled"),
    createBeforeDestroy: reader.bool(attributes.get("create_before_destroy")) ?? false,
    preventDestroy: reader.bool(attributes.get("prevent_destroy")) ?? false,
    ...readIgnoreChanges(attributes.get("ignore_changes"), reader),
    replaceTriggeredBy: triggers.flatMap((item) => readTrigger(item, reader) ?? []),
    preconditions: readConditions(blocks, "precondition", reader),
    postconditions: readConditions(blocks, "postcondition", reader),
  };
}
