import type { SourceRange } from "../../diagnostics.js";
import { referencesInBody } from "../../eval/body/references.js";
import { referencesIn } from "../../eval/references.js";
import type { Reference } from "../../eval/scope.js";
import type { StaticStep } from "../../syntax/ast.js";
import { elementsOf } from "../../values/inspect.js";
import { deepMarks, unmark } from "../../values/marks.js";
import { int } from "../../values/number.js";
import type { AttributeSchema, BlockSchema, Nesting } from "../../values/schema.js";
import { EPHEMERAL, Mapping, type Value } from "../../values/value.js";
import type { AttributePath, Resource } from "../module.js";
import { validateConditions, validateRepetition } from "./meta-arguments.js";
import type { ModuleView } from "./module-view.js";
import { validateProvisioner } from "./provisioner.js";

const NO_SUCH_TYPE = {
  managed: "Invalid resource type",
  data: "Invalid data source",
  ephemeral: "Invalid ephemeral resource",
};

/** The names of the arguments that hold an ephemeral value and are not write-only. */
function storedEphemerals(
  value: Value,
  attributes: BlockSchema["attributes"],
  blocks?: BlockSchema["blocks"],
): string[] {
  const object = unmark(value);
  if (!(object instanceof Mapping) || !(deepMarks(object) & EPHEMERAL)) return [];
  const objectsIn = (held: Value, nesting: Nesting): readonly Value[] =>
    nesting === "single" || nesting === "group" ? [held] : elementsOf(unmark(held));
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

function stepsOf(path: AttributePath, range: SourceRange): StaticStep[] {
  return path.map((step) =>
    typeof step === "string" ? { kind: "attribute", name: step, range } : { kind: "key", key: int(step), range },
  );
}

function rejectSelfReferences(references: readonly Reference[], { id }: Resource, summary: string, view: ModuleView) {
  for (const reference of references) {
    if (reference.kind !== "resource" || reference.id !== id) continue;
    view.diagnostics.push({ summary, detail: `${id} cannot be computed from itself.`, range: reference.range });
  }
}

export function validateResource(resource: Resource, view: ModuleView): void {
  const { module, schemas, diagnostics } = view;
  const { mode, type, body, range } = resource;
  const schema = schemas.resource(module, resource);
  if (!schema) {
    diagnostics.push({ summary: NO_SUCH_TYPE[mode], detail: `The provider has no "${type}" of this kind.`, range });
    return;
  }
  const place = { within: resource, check: resource.check };
  const withSelf = { ...place, self: resource };
  validateRepetition(resource, view);
  const config = view.decode(body, schema, place);
  if (config && mode !== "ephemeral" && !schemas.isGuessed?.(module, resource)) {
    for (const name of storedEphemerals(config, schema.attributes, schema.blocks)) {
      const detail = `"${name}" is not write-only, so its value would be stored.`;
      const at = body.kind === "native" ? body.attributes.get(name)?.value.range : undefined;
      diagnostics.push({ summary: "Invalid use of ephemeral value", detail, range: at ?? range });
    }
  }
  const repetition = resource.count ?? resource.forEach;
  const read = [...referencesInBody(body, schema), ...(repetition ? referencesIn(repetition) : [])];
  rejectSelfReferences(read, resource, "Self-referential block", view);
  for (const path of resource.ignoreChanges === "all" ? [] : resource.ignoreChanges) {
    view.checkPath(resource, stepsOf(path, range));
  }
  for (const trigger of resource.replaceTriggeredBy) {
    if (trigger.key) view.evaluate(trigger.key, place);
    if (module.resources.has(trigger.resource)) continue;
    const detail = `${trigger.resource} is not declared in this module.`;
    diagnostics.push({ summary: "Reference to undeclared resource", detail, range: trigger.range });
  }
  validateConditions(resource.preconditions, view, place);
  validateConditions(resource.postconditions, view, withSelf);
  for (const provisioner of resource.provisioners) validateProvisioner(provisioner, view, withSelf);
}
