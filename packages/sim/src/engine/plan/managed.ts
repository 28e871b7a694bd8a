import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { ReplaceReason, ValuePath } from "@tfsim/events/events.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { mergedDependencies } from "../dependencies.js";
import { storedDependencies } from "../graph/ancestry.js";
import { missingImportTarget } from "../graph/declare.js";
import type { ManagedNode } from "../graph/nodes.js";
import { decodeInstance } from "../objects/decode.js";
import { type Proposal, propose } from "../objects/propose.js";
import { recordOf, rewrite } from "../objects/record.js";
import { postconditionsHold, preconditionsHold } from "../walk/conditions.js";
import { expandEverywhere } from "../walk/expand.js";
import type { Instance } from "../walk/instance.js";
import { allSucceed, type Walk } from "../walk/walk.js";
import { type ImportRequest, importObject, importRequests } from "./imports.js";
import { planOrphanInstances } from "./orphans.js";
import type { Planner } from "./planner.js";
import { readObject } from "./refresh.js";
import { refuseDestroy, removalOf } from "./removals.js";
import { isTriggered } from "./triggers.js";
import type { ManagedChange } from "./walked-plan.js";

type Decision = Omit<ManagedChange, "instance" | "prior" | "config" | "imported">;

function refreshed(
  walk: Walk,
  { node, createsFirst: createBeforeDestroy }: Instance<ManagedNode>,
  stored: TrackedObject,
): TrackedObject | undefined | false {
  const { run } = walk;
  const value = readObject(run, stored, node.type, node.range);
  if (value === "failed" || value === "missing") return value === "missing" && undefined;
  // Until the object is applied again, both what it depended on and what it depends on now order its delete.
  const dependencies =
    run.step.refresh === false
      ? stored.dependencies
      : mergedDependencies(stored.dependencies, storedDependencies(node));
  const provider = node.provider.address;
  return rewrite(run, stored, { ...stored, value, dependencies, createBeforeDestroy, provider });
}

function changedAttributes(before: Mapping, after: Mapping): string[] {
  return after.keys.filter((key, position) => {
    const old = before.keys === after.keys ? before.values[position] : before.get(key);
    return old === undefined || !identical(old, after.values[position] as Value);
  });
}

function pathsForcing({ type }: ManagedNode, prior: Mapping, { replaces, value }: Proposal): ValuePath[] {
  return replaces.flatMap((name) => {
    const within = type.forcingPaths?.(name, unmarkDeep(prior) as Mapping, value);
    return within?.length ? within : [[name]];
  });
}

function decide(
  { walk, requested }: Planner,
  instance: Instance<ManagedNode>,
  config: Mapping,
  prior: TrackedObject | undefined,
  triggered: boolean,
): Decision | undefined {
  let reason: ReplaceReason | undefined = prior && "tainted";
  let forcing: Proposal | undefined;
  if (prior?.status === "ready") {
    const proposal = propose(walk, instance, config, prior.value);
    if (!proposal) return undefined;
    const isRequested = requested.has(instance.address);
    if (proposal.replaces.length === 0 && !isRequested && !triggered) {
      if (proposal.shown === prior.value) return { action: "no-op", proposal };
      return { action: "update", proposal, attributes: changedAttributes(prior.value, proposal.shown) };
    }
    reason = isRequested ? "requested" : triggered ? "triggered" : "attributes";
    if (proposal.replaces.length > 0) forcing = proposal;
  }
  const proposal = propose(walk, instance, config);
  const replacement = instance.createsFirst ? "replace-create-first" : "replace";
  const attributes = forcing?.replaces;
  const replacePaths = forcing && prior && (forcing.replacePaths ?? pathsForcing(instance.node, prior.value, forcing));
  return proposal && { action: prior ? replacement : "create", proposal, reason, attributes, replacePaths };
}

function planInstance(planner: Planner, instance: Instance<ManagedNode>, request: ImportRequest | undefined): boolean {
  const { walk } = planner;
  const { run } = walk;
  const { node, address, placement, key } = instance;
  const slot = instance.module.slotOf(node);
  const stored = run.journal.world.state.resources.get(address);
  const imported = !stored && request !== undefined;
  const prior = imported
    ? (importObject(walk, instance, request) ?? false)
    : stored && refreshed(walk, instance, stored);
  if (prior === false) return false;
  if (run.rules.refreshesOnly) {
    if (prior) slot.set(key, address, prior.value, prior.object);
    return preconditionsHold(walk, instance) && (!prior || postconditionsHold(walk, instance, prior.value));
  }
  if (prior && walk.mode === "separate-refresh") {
    slot.set(key, address, prior.value, prior.object);
    return true;
  }
  const triggered = isTriggered(planner, instance);
  if (triggered === undefined || !preconditionsHold(walk, instance)) return false;
  const config = decodeInstance(walk, instance);
  const decision = config && decide(planner, instance, config, prior, triggered);
  if (!decision) return false;
  const { action, proposal, reason, attributes, replacePaths } = decision;
  if (prior && reason) {
    if (node.resource.preventDestroy && !run.ignoresPreventDestroy) return refuseDestroy(run, address, node.range);
    const deposed = action === "replace-create-first";
    const removal = removalOf(walk, { placement, item: prior }, deposed, undefined, instance);
    planner.remove({ ...removal, action: "replaced" });
  }
  // No apply will visit an unchanged object, so its record is brought up to date here.
  if (prior && action === "no-op") rewrite(run, prior, recordOf(run, instance, prior.object, prior.value, config));
  planner.add({ action, instance, prior, config, proposal, reason, attributes, replacePaths, imported });
  slot.set(key, address, proposal.shown, reason ? undefined : prior?.object);
  return postconditionsHold(walk, instance, proposal.shown);
}

/** Plans every instance of a resource block: those that it asks for, and those that only the state has. */
export function planManaged(planner: Planner, node: ManagedNode): boolean {
  const { walk, targets } = planner;
  const instances = expandEverywhere(walk, node);
  if (!instances) return false;
  const importing =
    node.imports.length > 0 && walk.mode === "normal" && !walk.run.rules.refreshesOnly && !walk.run.rules.skipsImports;
  const requests = importing ? importRequests(walk, node) : undefined;
  if (importing && !requests) return false;
  const declared = requests && new Set(instances.map(({ address }) => address));
  for (const [address, { range }] of requests ?? []) {
    if (!declared?.has(address)) return walk.fail(address, missingImportTarget(address, range));
  }
  const admitted = targets ? instances.filter(({ placement }) => targets.admits(node, placement)) : instances;
  const planned = allSucceed(admitted, (instance) => planInstance(planner, instance, requests?.get(instance.address)));
  return planOrphanInstances(planner, node, instances) && planned;
}
