import type { Declaration } from "@tfsim/core/flow/site.js";
import { type Evidence, lastReaction } from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";

const FEWEST_SHARED = 0.8;

function areTwins(one: Declaration, other: Declaration, { flow }: ModuleVersion): boolean {
  const [ours, theirs] = [one, other].map((block) =>
    [...flow.usageOf(block).fields].flatMap(([name, { written }]) => (written.size > 0 ? name : [])),
  );
  const shared = ours?.filter((name) => theirs?.includes(name)).length ?? 0;
  const isOneKind = one.resource.type.replace(/_v\d+$/, "") === other.resource.type.replace(/_v\d+$/, "");
  return one !== other && isOneKind && shared >= FEWEST_SHARED * Math.max(ours?.length ?? 0, theirs?.length ?? 0);
}

/** Two blocks of different types write one setting, as a binding and a member do, or take one name. */
function areRivals(one: Declaration, other: Declaration, evidence: Evidence): boolean {
  const { breach, last } = evidence;
  const { sites } = last.version.flow;
  if (one.resource.type === other.resource.type || sites.declarationOf(breach.address) !== other) return false;
  const { kind, blockers = [] } = breach.failure?.refusal ?? {};
  const inTheWay = last.outcome.before.state.resources.filter(({ object }) => blockers.includes(object));
  if (kind === "exists") return inTheWay.some(({ address }) => sites.declarationOf(address) === one);
  const family = ({ resource }: Declaration): string => resource.type.replace(/_[^_]+$/, "");
  return lastReaction(evidence)?.event.rule === "one-owner" && family(one) === family(other);
}

export function areTwinsAt(address: string, other: string, version: ModuleVersion): boolean {
  const [ours, theirs] = [address, other].map((it) => version.flow.sites.declarationOf(it));
  return ours !== undefined && theirs !== undefined && areTwins(ours, theirs, version);
}

/**
 * Terraform cannot make `lifecycle` or a type conditional, so modules write a block twice and let a flag choose. Such a
 * flag is meant to be chosen once. This gives the blocks that a later apply switches between.
 */
export function switchedTwinsOf(evidence: Evidence): [from: Declaration, to: Declaration] | undefined {
  const { history } = evidence;
  const { version } = evidence.last;
  if (history.some((played) => played.version !== version)) return undefined;
  for (const { outcome } of history) {
    const blocks = (action: string): Declaration[] =>
      (outcome.plan?.changes ?? []).flatMap(
        (change) => (change.action === action && version.flow.sites.declarationOf(change.address)) || [],
      );
    for (const from of blocks("delete")) {
      const to = blocks("create").find((block) => areTwins(from, block, version) || areRivals(from, block, evidence));
      if (to) return [from, to];
    }
  }
  return undefined;
}
