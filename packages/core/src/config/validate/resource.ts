import { diagnose } from "../../diagnostics.js";
import { referencesIn } from "../../eval/references.js";
import { elementsOf } from "../../values/inspect.js";
import { deepMarks, unmark } from "../../values/marks.js";
import { type AttributeSchema, type BlockSchema, isSingle, type Nesting } from "../../values/schema.js";
import { EPHEMERAL, Mapping, type Value } from "../../values/value.js";
import type { Resource } from "../module.js";
import { validateConditions, validateRepetition } from "./meta-arguments.js";
import type { ModuleView } from "./module-view.js";
import { validateProvisioner } from "./provisioner.js";

const NO_SUCH_TYPE = {
  managed: "invalid-resource-type",
  data: "invalid-data-source",
  ephemeral: "invalid-ephemeral-resource",
} as const;

/** The names of the arguments that hold an ephemeral value and are not write-only. */
function storedEphemerals(
  value: Value,
  attributes: BlockSchema["attributes"],
  blocks?: BlockSchema["blocks"],
): string[] {
  const object = unmark(value);
  if (!(object instanceof Mapping) || !(deepMarks(object) & EPHEMERAL)) return [];
  const objectsIn = (held: Value, nesting: Nesting): readonly Value[] =>
    isSingle(nesting) ? [held] : elementsOf(unmark(held));
  return object.entries().flatMap(([name, held]) => {
    const attribute: AttributeSchema | undefined = attributes.get(name);
    const block = blocks?.get(name);
    if (attribute?.writeOnly || !(deepMarks(held) & EPHEMERAL)) return [];
    const inner = block ? { ...block.block, nesting: block.nesting } : attribute?.nested;
    if (!inner) return [name];
    return objectsIn(held, inner.nesting).flatMap((item) =>
      storedEphemerals(item, inner.attributes, block?.block.blocks),
    );
  });
}

export function validateResource(resource: Resource, view: ModuleView): void {
  const { module, schemas, diagnostics } = view;
  const { mode, type, body, range } = resource;
  const schema = schemas.resource(module, resource);
  if (!schema) {
    diagnostics.push(diagnose(NO_SUCH_TYPE[mode], `The provider has no "${type}" of this kind.`, range));
    return;
  }
  const isOpenTofu = view.host.dialect === "opentofu";
  const place = { within: resource, check: resource.check };
  const withSelf = { ...place, self: resource };
  validateRepetition(resource, view);
  const config = view.decode(body, schema, place);
  if (config && mode !== "ephemeral" && !schemas.isGuessed?.(module, resource)) {
    for (const name of storedEphemerals(config, schema.attributes, schema.blocks)) {
      const label = isOpenTofu ? "ephemeral-value-used-in-non-ephemeral-context" : "invalid-use-of-ephemeral-value";
      const detail = `"${name}" is not write-only, so its value would be stored.`;
      const at = body.kind === "native" ? body.attributes.get(name)?.value.range : undefined;
      diagnostics.push(diagnose(label, detail, at ?? range));
    }
  }
  const repetition = isOpenTofu ? undefined : (resource.count ?? resource.forEach);
  for (const reference of repetition ? referencesIn(repetition) : []) {
    if (reference.kind !== "resource" || reference.id !== resource.id) continue;
    const detail = `The instances of ${resource.id} cannot be computed from themselves.`;
    diagnostics.push(diagnose("self-referential-block", detail, reference.range));
  }
  for (const steps of resource.ignoredSteps) view.checkPath(resource, steps);
  for (const { key } of resource.replaceTriggeredBy) if (key) view.evaluate(key, place);
  validateConditions(resource.preconditions, view, place);
  validateConditions(resource.postconditions, view, withSelf);
  for (const provisioner of resource.provisioners) validateProvisioner(provisioner, view, withSelf);
}
