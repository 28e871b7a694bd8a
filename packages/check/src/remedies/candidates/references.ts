// Lets Terraform see what the module means: a reference in the place of a repeated name, or of a lookup.
import type { Module } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import { type Edit, extentOf } from "@tfsim/core/syntax/edit.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { isNaming } from "../../properties/naming.js";
import { argumentsIn, blockOf, blocksIn, bodyOf, encloses, stepsTo } from "../text/blocks.js";
import { removing, removingFrom, replacing } from "../text/edits.js";
import { isPerInstance, written } from "../text/expressions.js";
import {
  blocksReadBy,
  type Candidate,
  type EditableResource,
  expressionsBehind,
  isRepeated,
  type Proposer,
  subjectAt,
  subjectOf,
} from "./candidate.js";
import { missingOrders } from "./ordering.js";

export const referenceForName: Proposer = (evidence) =>
  missingOrders(evidence).flatMap(([user, owner]) => {
    if (user.site !== owner.site || isRepeated(owner.resource)) return [];
    const names = argumentsIn(owner.block).filter(({ name }) => isNaming(evidence.last.version, owner.address, name));
    return names.flatMap(({ name, path, value }) => {
      const copies = argumentsIn(user.block)
        .filter((it) => it.path.join() !== path.join())
        .flatMap((it) => (it.value.kind === "tuple" ? it.value.items : it.value))
        .filter((it) => written(it) === written(value) && !isPerInstance(it))
        .filter((it) => referencesIn(it).every(({ kind }) => kind !== "resource"));
      if (copies.length === 0) return [];
      return {
        description: `In ${user.resource.id}, refer to ${owner.resource.id} instead of repeating its ${name}.`,
        edits: copies.map((copy) => replacing(copy, `${owner.resource.id}.${stepsTo(path)}`)),
      };
    });
  });

const referencesOf = ({ files }: Module): Reference[] =>
  files.flatMap((file) => blocksIn(bodyOf(file)).flatMap(argumentsIn)).flatMap(({ value }) => referencesIn(value));

/** Takes out the locals that are read only within `gone`. */
export function removingLocals(gone: SourceRange, module: Module): Edit[] {
  const uses = referencesOf(module).filter((reference) => reference.kind === "local");
  return [...module.locals.values()].flatMap(({ name, value }) => {
    const own = uses.filter((use) => "name" in use && use.name === name);
    const block = own.length > 0 && own.every(({ range }) => encloses(gone, range)) ? blockOf(value) : undefined;
    const attribute = block?.body.attributes.get(name);
    return block && attribute ? removingFrom(block, attribute) : [];
  });
}

/** The resources of its module that a data source may be looking for. */
function soughtBy(lookup: EditableResource, evidence: Evidence): EditableResource[] {
  const { module, prefix } = lookup.site;
  const asked = expressionsBehind(
    argumentsIn(lookup.block).map(({ value }) => value),
    module,
  ).map(written);
  return [...module.resources.values()]
    .filter(({ mode, type }) => mode === "managed" && type === lookup.resource.type)
    .flatMap(({ id }) => subjectAt(prefix + id, evidence) ?? [])
    .filter(({ resource, block, address }) => {
      const names = argumentsIn(block).filter(({ name }) => isNaming(evidence.last.version, address, name));
      return asked.some(
        (text) =>
          `${text}.`.replace("[", ".").startsWith(`${resource.id}.`) ||
          names.some(({ value }) => written(value) === text),
      );
    });
}

function withoutLookup(lookup: EditableResource, { resource: own }: EditableResource): Candidate {
  const { id } = lookup.resource;
  const extent = extentOf(lookup.block);
  const uses = referencesOf(lookup.site.module).filter((it) => it.kind === "resource" && it.id === id);
  const instance = own.count && !isRepeated(lookup.resource) ? `${own.id}[0]` : own.id;
  return {
    description: `Refer to ${own.id} itself instead of looking it up with ${id}.`,
    edits: [
      ...uses.map(({ range }) => replacing({ range: { ...range, end: range.start + id.length } }, instance)),
      removing(extent),
      ...removingLocals(extent, lookup.site.module),
    ],
  };
}

export const referenceForLookup: Proposer = (evidence) => {
  const own = subjectOf(evidence);
  if (!own) return [];
  const lookups = [own, ...blocksReadBy(own, evidence)]
    .filter(({ resource }) => resource.mode === "data")
    .map(({ address }) => address);
  return [...new Set(lookups)]
    .flatMap((address) => subjectAt(address, evidence) ?? [])
    .flatMap((lookup) => soughtBy(lookup, evidence).map((sought) => withoutLookup(lookup, sought)));
};
