import { formatKey, type InstanceKey } from "../addresses.js";
import { type Diagnostic, diagnose } from "../diagnostics.js";
import { referencesInBody } from "../eval/body/references.js";
import type { Label } from "../labels.js";
import type { BlockSchema } from "../values/schema.js";
import type { Module, Resource } from "./module.js";

/** The mistakes in a block that Terraform reports only when it has instances. */
export function checkInstances(
  module: Module,
  resource: Resource,
  schema: BlockSchema,
  instances: ReadonlyMap<InstanceKey, unknown>,
  diagnostics: Diagnostic[],
): void {
  if (instances.size === 0) return;
  const { id, body, replaceTriggeredBy } = resource;
  for (const reference of referencesInBody(body, schema)) {
    if (reference.kind !== "resource" || reference.id !== id) continue;
    const { key, range } = reference;
    if (key === undefined && instances.size > 1) {
      const [first, second] = instances.keys();
      const label: Label = ["cycle", `${id}${formatKey(first)}, ${id}${formatKey(second)}`];
      diagnostics.push(diagnose(label, `Each instance of ${id} waits for all of them.`, range));
    } else if (key === undefined || instances.has(key)) {
      diagnostics.push(diagnose("self-referential-block", `${id} cannot be computed from itself.`, range));
    }
  }
  for (const { resource: trigger, range } of replaceTriggeredBy) {
    if (module.resources.has(trigger)) continue;
    const detail = `${trigger} is not declared in this module.`;
    diagnostics.push(diagnose("reference-to-undeclared-resource", detail, range));
  }
}
