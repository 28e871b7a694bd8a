// Gives each life of an object a name of its own.

import type { Attribute } from "@tfsim/core/syntax/ast.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import type { ObjectId } from "@tfsim/events/world.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { isNaming } from "../../properties/naming.js";
import { argumentsIn, holderOf, stepsTo } from "../text/blocks.js";
import { addingAfter, blockLines, replacing, settingLifecycle } from "../text/edits.js";
import { followedBy, ungrouped, written } from "../text/expressions.js";
import { type Candidate, type EditableResource, freeName, type Proposer, subjectOf } from "./candidate.js";

type Name = Attribute & { readonly path: readonly string[] };

const NAME = /(?:^|_)(?:name|identifier|bucket|id)$/;
const SUFFIX_LENGTH = 8;
const SUFFIX = `\${substr(uuid(), 0, ${SUFFIX_LENGTH})}`;
/** Some types leave a prefix as few as six characters, which the names that callers choose would not fit. */
const SHORTEST_USEFUL_PREFIX = 32;

/** For one instance, whose key never changes. */
const isConstant = ({ value }: Name): boolean =>
  freeTraversals(value).every((it) => ["each.key", "count.index"].includes(written(it)));

/** Those that the module makes up. Where it lets callers choose between a name and a prefix, they have chosen. */
function ownNames({ address, block }: EditableResource, { breach, last: { version } }: Evidence): Name[] {
  const refused = breach.failure?.refusal?.paths ?? [];
  const names = argumentsIn(block).filter(
    ({ name, path, value }) =>
      NAME.test(name) &&
      ["literal", "template", "traversal", "call"].includes(ungrouped(value).kind) &&
      !freeTraversals(value).some(({ steps }) =>
        steps.some((step) => step.kind === "attribute" && step.name === "id"),
      ) &&
      !holderOf(block, path)?.body.attributes.has(`${name}_prefix`) &&
      !(path.length === 1 && name !== "name" && version.managedAt(address)?.isReference(name)) &&
      !written(value).includes(SUFFIX),
  );
  const blamed = names.filter(({ path }) => refused.includes(path.join(".")));
  return blamed.length > 0
    ? blamed
    : names.filter(({ name, path }) => path.length === 1 && isNaming(version, address, name));
}

/** Whether a constant name fits is verified, but one that callers choose may be longer than any that was tried. */
const roomLeft = (name: Name, most: number | undefined, taken: number): string =>
  most === undefined || isConstant(name) ? "" : ` That leaves ${most - taken} characters for ${written(name.value)}.`;

function withPrefix({ address, block, resource }: EditableResource, name: Name, { last }: Evidence): Candidate[] {
  const prefix = `${name.name}_prefix`;
  const type = last.version.managedAt(address);
  if (name.path.length > 1 || !type?.schema.attributes.has(prefix)) return [];
  const most = isConstant(name) ? undefined : type.accepts(prefix)?.max_length;
  if (most !== undefined && most < SHORTEST_USEFUL_PREFIX) return [];
  const description = `Let the provider complete the ${name.name} of ${resource.id}.${roomLeft(name, most, "-".length)}`;
  const edits = [replacing({ range: name.nameRange }, prefix), replacing(name.value, followedBy(name.value, "-"))];
  const alters = [name.name, prefix].map((it) => `${resource.id}.${it}`);
  if (!isConstant(name))
    return resource.createBeforeDestroy ? [{ description, edits, alters, replaces: [resource.id] }] : [];
  return [
    {
      description: `${description} An object that exists keeps its ${name.name}.`,
      edits: [...edits, ...settingLifecycle(block, { ignore_changes: [prefix] })],
      alters,
    },
  ];
}

/** `ignore_changes` keeps the suffix. It would hide a change of the rest too, which a second resource therefore watches. */
function withSuffix(
  { address, block, resource, site }: EditableResource,
  name: Name,
  separator: string,
  { last }: Evidence,
): Candidate {
  const { count, forEach, id } = resource;
  const watcher = freeName(`${resource.name}_${name.name}`, site.module);
  const key = count ? "[count.index]" : forEach ? "[each.key]" : "";
  const repetition = count ? [`count = ${written(count)}`, ""] : forEach ? [`for_each = ${written(forEach)}`, ""] : [];
  const watching = blockLines(`resource "terraform_data" "${watcher}"`, [
    ...repetition,
    `input = ${written(name.value)}`,
  ]);
  const type = last.version.managedAt(address);
  const isWatched = !isConstant(name) && type?.isFixed?.(name.path[0] as string) !== false;
  const room = roomLeft(name, type?.accepts(name.path.join("."))?.max_length, separator.length + SUFFIX_LENGTH);
  const kept = `An object that exists keeps its ${name.name}${isConstant(name) || isWatched ? "" : ", even if the inputs change"}.`;
  return {
    description: `End the ${name.path.join(".")} of each new ${id} with a random suffix.${room} ${kept}`,
    edits: [
      replacing(name.value, followedBy(name.value, separator + SUFFIX)),
      ...settingLifecycle(block, {
        ignore_changes: [stepsTo(name.path)],
        ...(isWatched && { replace_triggered_by: [`terraform_data.${watcher}${key}`] }),
      }),
      ...(isWatched ? [addingAfter(block, watching)] : []),
    ],
    since: isWatched ? "1.4" : undefined,
    alters: [`${id}.${name.path[0]}`],
  };
}

/** Two instances that want one name have the wrong keys, which a suffix would only hide. */
function isOwnForerunner(blockers: readonly ObjectId[], { breach, history }: Evidence): boolean {
  return history.some(({ outcome }) =>
    blockers.includes(outcome.before.state.resources.get(breach.address ?? "")?.object ?? 0),
  );
}

export const generatedName: Proposer = (evidence) => {
  const { property, failure } = evidence.breach;
  const own = subjectOf(evidence);
  if (!own) return [];
  // A name that nothing else generates may be how others find the object.
  if (property === "can-be-called-twice")
    return ownNames(own, evidence).flatMap((name) => withPrefix(own, name, evidence));
  if (failure?.refusal?.kind !== "exists" || !isOwnForerunner(failure.refusal.blockers, evidence)) return [];
  return ownNames(own, evidence).flatMap((name) => [
    ...withPrefix(own, name, evidence),
    ...["-", ""].map((separator) => withSuffix(own, name, separator, evidence)),
  ]);
};
