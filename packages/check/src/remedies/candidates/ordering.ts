// Edits that change the order of operations, or what is replaced along with what.
import { textOf } from "@tfsim/core/diagnostics.js";
import { fitsPattern } from "@tfsim/providers/knowledge/name-pattern.js";
import { type Evidence, lastReaction } from "../../lifecycle/evidence.js";
import { blockOf } from "../text/blocks.js";
import { setting, settingLifecycle } from "../text/edits.js";
import {
  blocksReadBy,
  type Candidate,
  type EditableResource,
  isRepeated,
  makersOf,
  type Proposer,
  subjectAt,
  subjectOf,
} from "./candidate.js";

export const createFirst: Proposer = (evidence) => {
  const own = subjectOf(evidence);
  if (!own || evidence.breach.failure?.refusal?.kind !== "in-use" || own.resource.createBeforeDestroy) return [];
  // Terraform does not run the destroy provisioners of a deposed object.
  if (own.resource.provisioners.some(({ when }) => when === "destroy")) return [];
  return [
    {
      description: `Set create_before_destroy on ${own.resource.id}, so that what uses it lets go before it is deleted.`,
      edits: settingLifecycle(own.block, { create_before_destroy: "true" }),
    },
  ];
};

/** Pairs of blocks of which the first may have to wait for the second. */
export function missingOrders(evidence: Evidence): [later: EditableResource, earlier: EditableResource][] {
  const { version } = evidence.last;
  const own = subjectOf(evidence);
  const refusal = evidence.breach.failure?.refusal;
  if (!own || !refusal) return [];
  const blockers = makersOf(refusal.blockers, evidence);
  if (refusal.kind === "in-use" || refusal.guard === "lock")
    return blockers.flatMap((blocker) => (blocker.address === own.address ? [] : [[blocker, own]]));
  if (refusal.kind !== "not-found") return [];
  const { needs = [], parents = [], uses = [] } = version.managedAt(own.address)?.rules?.lists ?? {};
  const types = [
    refusal.missing?.type ?? [],
    ...[...needs.flatMap(({ objects }) => objects), ...parents, ...uses].map(({ type }) => type),
  ];
  const needed = [...version.flow.sites.declarations.values()]
    .filter(({ resource }) => resource.mode === "managed" && types.some((type) => fitsPattern(type, resource.type)))
    .flatMap(({ address }) => subjectAt(address, evidence) ?? []);
  return (blockers.length > 0 ? blockers : needed).flatMap((other) =>
    other.address === own.address ? [] : [[own, other]],
  );
}

/** How the module at `site` names a block that lies in it, or in a module that it calls. */
function nameFrom({ site }: Pick<EditableResource, "site">, { address }: EditableResource): string | undefined {
  if (!address.startsWith(site.prefix)) return undefined;
  return address.slice(site.prefix.length).replace(/^(module\.[^.]+)\..*/, "$1");
}

export const dependsOn: Proposer = (evidence) =>
  missingOrders(evidence).flatMap(([later, earlier]) => {
    let [site, block, waiting] = [later.site, blockOf(later.resource), later.resource.id];
    while (site.caller && !nameFrom({ site }, earlier))
      [site, block, waiting] = [site.caller.site, blockOf(site.caller.call), `module.${site.caller.call.name}`];
    const name = nameFrom({ site }, earlier);
    if (!block || !name || blocksReadBy(later, evidence).some(({ address }) => address === earlier.address)) return [];
    return {
      description: `Make ${waiting} depend on ${name}, so that it is created after it and deleted before it.`,
      edits: setting(block, { depends_on: [name] }, "paragraph"),
    };
  });

/** The instance of `other` that goes with each of `own`, where the text tells. */
function counterpartOf({ resource: other }: EditableResource, { resource: own }: EditableResource): string | undefined {
  if (!isRepeated(other)) return other.id;
  const [ours, theirs] = [own, other].map(({ count, forEach }) => count ?? forEach);
  if (ours && theirs && (textOf(ours.range) === textOf(theirs.range) || textOf(ours.range) === other.id))
    return `${other.id}[${own.count ? "count.index" : "each.key"}]`;
  return other.count ? `${other.id}[0]` : undefined;
}

function following(own: EditableResource, other: EditableResource, { last }: Evidence): Candidate[] {
  const instance = own.site === other.site && own.address !== other.address && counterpartOf(other, own);
  // `keeps-data` takes a triggered replacement for intended, and would not object.
  if (!instance || last.version.managedAt(own.address)?.rules?.lists.holds_data) return [];
  return [
    {
      description: `Replace ${own.resource.id} whenever ${other.resource.id} is replaced.`,
      edits: settingLifecycle(own.block, { replace_triggered_by: [`${instance}.id`] }),
      since: "1.2",
    },
  ];
}

export const replaceTogether: Proposer = (evidence) => {
  const { breach } = evidence;
  const own = subjectOf(evidence);
  if (!own) return [];
  if (breach.failure?.refusal?.kind === "in-use")
    return missingOrders(evidence).flatMap(([holder]) => following(holder, own, evidence));
  const reaction = lastReaction(evidence)?.event;
  const parents = reaction && !reaction.now ? makersOf([reaction.by], evidence) : [];
  const named = (breach.property === "no-dead-references" ? blocksReadBy(own, evidence) : []).flatMap(
    ({ address, resource }) => (resource.mode === "managed" && subjectAt(address, evidence)) || [],
  );
  return [...parents, ...named].flatMap((other) => following(own, other, evidence));
};
