import { formatAddress, type InstanceKey } from "@tfsim/core/addresses.js";
import type { Import } from "@tfsim/core/config/module.js";
import { diagnose, type SourceRange } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import type { Label } from "@tfsim/core/labels.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { convert } from "@tfsim/core/values/convert.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { marksOf, unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { int, Num } from "@tfsim/core/values/number.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { Refusal } from "@tfsim/providers/provider.js";
import type { ManagedNode } from "../graph/nodes.js";
import { marked } from "../objects/marks.js";
import { typeOfInstance } from "../objects/propose.js";
import { recordOf } from "../objects/record.js";
import type { Instance } from "../walk/instance.js";
import { settingsFor } from "../walk/providers.js";
import type { Walk } from "../walk/walk.js";

export interface ImportRequest {
  readonly id: string;
  readonly identity: Mapping | undefined;
  readonly range: SourceRange;
}

function invalid(walk: Walk, label: Label, detail: string, { range }: { range: SourceRange }): undefined {
  if (walk.diagnostics.length === 0) walk.diagnostics.push(diagnose(label, detail, range));
  return undefined;
}

/** One scope for each import that a block makes. Unlike a resource's, its `for_each` may be a list. */
function scopesOf(walk: Walk, { forEach }: Import): Scope[] {
  const { root } = walk;
  if (!forEach) return [root];
  const collection = evaluate(forEach, root, walk.diagnostics);
  const scopeOf = (key: Value, value: Value): Scope => ({
    host: root.host,
    resolve: (reference, diagnostics) =>
      reference.kind === "each" ? (reference.name === "key" ? key : value) : root.resolve(reference, diagnostics),
  });
  if (isWhollyKnown(collection) && collection instanceof Mapping) {
    return Array.from(collection.entries(), ([key, value]) => scopeOf(key, value));
  }
  if (isWhollyKnown(collection) && collection instanceof Sequence) {
    return collection.items.map((item, position) => scopeOf(collection.kind === "set" ? item : int(position), item));
  }
  const detail = "It must be a collection that is known when planning, and not sensitive.";
  return invalid(walk, "invalid-for-each-argument", detail, forEach) ?? [];
}

function keyOf(walk: Walk, expression: Expression | undefined, scope: Scope): InstanceKey {
  if (!expression) return undefined;
  const key = evaluate(expression, scope, walk.diagnostics);
  if (typeof key === "string") return key;
  if (key instanceof Num) return key.value;
  return invalid(
    walk,
    "invalid-index-value",
    "The key must be a known string or number, and not sensitive.",
    expression,
  );
}

function namingOf(walk: Walk, block: Import, scope: Scope): Omit<ImportRequest, "range"> | undefined {
  const expression = block.id ?? block.identity;
  if (!expression) return undefined;
  const written = evaluate(expression, scope, walk.diagnostics);
  const bare = unmark(written);
  const identity = block.identity && bare instanceof Mapping ? bare : undefined;
  // A type that exists only in state is imported by an id, which is the identity's own or its first attribute.
  const value = identity ? (identity.get("id") ?? identity.values[0] ?? identity) : written;
  const id = marksOf(value) === 0 ? convert(value, "string") : value;
  if (typeof id === "string" && id !== "" && isWhollyKnown(written))
    return { id, identity: identity && (unmarkDeep(identity) as Mapping) };
  const detail = "The id must be a string that is known when planning, not empty and not sensitive.";
  return invalid(walk, "invalid-import-id-argument", detail, expression);
}

/** The imports into a resource's instances, by address. Nothing on an error. */
export function importRequests(walk: Walk, node: ManagedNode): Map<string, ImportRequest> | undefined {
  const requests = new Map<string, ImportRequest>();
  for (const block of node.imports) {
    for (const scope of scopesOf(walk, block)) {
      const keys = block.keys.map((key) => keyOf(walk, key, scope));
      const module = block.to.module.map(({ name }, depth) => ({ name, key: keys[depth] }));
      const address = formatAddress({ module, resource: { ...block.to.resource, key: keys[module.length] } });
      const naming = namingOf(walk, block, scope);
      if (requests.has(address)) {
        invalid(walk, ["duplicate-import", `"${address}"`], "Another import has this target.", block);
      }
      if (naming) requests.set(address, { ...naming, range: block.range });
    }
  }
  return walk.settle(node.block) ? requests : undefined;
}

/** Brings an object into the state. Nothing when there is no such object. */
export function importObject(
  walk: Walk,
  instance: Instance<ManagedNode>,
  { id, identity, range }: ImportRequest,
): TrackedObject | undefined {
  const { run } = walk;
  const { cloud, lastObject } = run.journal.world;
  const type = typeOfInstance(walk, instance);
  const request = run.request(lastObject + 1, settingsFor(walk, instance.node));
  const planned = run.configuration.precedents?.importedAt(instance.address);
  const known = planned !== undefined && cloud.objects.has(planned) ? planned : undefined;
  const object = type.stateOnly ? request.object : (known ?? type.find(identity ?? id, request));
  if (object instanceof Refusal) return void run.refused(object, { address: instance.address, range });
  const found = cloud.objects.get(object)?.value ?? type.imported(id, request);
  if (found instanceof Refusal) return void run.refused(found, { address: instance.address, range });
  const value = marked(type.upgrade(unmarkDeep(found) as Mapping), undefined, type.schema);
  const resource = recordOf(run, instance, object, value, value);
  run.journal.emit({ type: "resource-imported", resource });
  return resource;
}
