import type { InstanceKey } from "@tfsim/core/addresses.js";
import { expansionOf } from "@tfsim/core/config/expansion.js";
import { checkInstances } from "@tfsim/core/config/instance-checks.js";
import type { Repeatable } from "@tfsim/core/config/module.js";
import { diagnose } from "@tfsim/core/diagnostics.js";
import { MAX_INSTANCES } from "@tfsim/core/limits.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { ExpandNode, ModuleNode, Node, ResourceNode } from "../graph/nodes.js";
import { Instance } from "./instance.js";
import { ModuleInstance } from "./module-instance.js";
import type { Walk } from "./walk.js";

type Keys = readonly (readonly [key: InstanceKey, each: Value | undefined])[];

const NO_INSTANCES: ReadonlyMap<InstanceKey, Instance> = new Map();
const SINGLE: Keys = [[undefined, undefined]];

function countedKeys(count: number): Keys {
  const keys: Keys[number][] = [];
  for (let index = 0; index < count; index++) keys.push([index, undefined]);
  return keys;
}

/** The keys that a block asks for. Nothing when that is an error. */
function keysOf(walk: Walk, node: Node, block: Repeatable, module: ModuleInstance, address: string): Keys | undefined {
  if (!block.count && !block.forEach && !block.enabled) return SINGLE;
  const expansion = expansionOf(block, module, walk.diagnostics);
  if (!walk.settle(address) || !expansion) return undefined;
  switch (expansion.kind) {
    case "count":
      return countedKeys(expansion.count);
    case "each":
      for (const value of expansion.values) walk.noteValue(node, value);
      return expansion.keys.map((key, position) => [key, expansion.values[position]]);
    default:
      return expansion.kind === "enabled" && !expansion.enabled ? [] : SINGLE;
  }
}

function hasRoomFor(walk: Walk, keys: Keys, { range }: Repeatable, address: string): boolean {
  walk.size += keys.length;
  if (walk.size <= MAX_INSTANCES) return true;
  const detail = `tfsim simulates at most ${MAX_INSTANCES} instances of resources and modules in all.`;
  return walk.fail(address, diagnose("too-many-instances", detail, range));
}

/** An apply keeps the plan's instances, and only learns more of their `each.value`. */
function updateEach(instances: ReadonlyMap<InstanceKey, { each: Value | undefined }>, keys: Keys): true {
  for (const [key, each] of keys) {
    const instance = instances.get(key);
    if (instance) instance.each = each;
  }
  return true;
}

/** Makes the instances of a module call within one instance of its caller. */
export function expandCall(walk: Walk, node: ExpandNode, caller: ModuleInstance): boolean {
  const address = `${caller.prefix}module.${node.call.name}`;
  const keys = keysOf(walk, node, node.call, caller, address);
  if (!keys) return false;
  const call = caller.callOf(node.owner);
  if (call.instances) return updateEach(call.instances, keys);
  if (!hasRoomFor(walk, keys, node.call, address)) return false;
  const instances = new Map<InstanceKey, ModuleInstance>();
  for (const [key, each] of keys) {
    const instance = new ModuleInstance(walk, node.owner, caller, key);
    instance.each = each;
    instances.set(key, instance);
    walk.instancesOf(node.owner).push(instance);
  }
  call.instances = instances;
  call.invalidate();
  return true;
}

/** Makes the instances of a resource within one instance of its module. */
export function expandResource(walk: Walk, node: ResourceNode, module: ModuleInstance): boolean {
  const address = module.prefix + node.name;
  const keys = keysOf(walk, node, node.resource, module, address);
  if (!keys) return false;
  const slot = module.slotOf(node);
  const planned = walk.expansions.get(slot);
  if (planned) return updateEach(planned, keys);
  if (!hasRoomFor(walk, keys, node.resource, address)) return false;
  // Most blocks of a large module are switched off.
  if (keys.length === 0) {
    slot.wanted = 0;
    walk.expansions.set(slot, NO_INSTANCES);
    return true;
  }
  const instances = new Map<InstanceKey, Instance>();
  const createsFirst = walk.createsFirst.has(node);
  const inFocus = node.kind === "managed" ? walk.run.focus?.keysOf(address) : undefined;
  for (const [key, each] of keys) {
    if (inFocus?.has(key) !== false) instances.set(key, new Instance(node, module, key, each, createsFirst));
  }
  if (walk.mode !== "destroy") {
    checkInstances(node.owner.module, node.resource, node.type.schema, instances, walk.diagnostics);
    if (!walk.settle(address)) return false;
  }
  slot.wanted = keys.length;
  walk.expansions.set(slot, instances);
  return true;
}

/** The instances of a module whose contents are evaluated: not those that a test has replaced by their outputs. */
export function liveInstances(walk: Walk, module: ModuleNode): readonly ModuleInstance[] {
  const instances = walk.instancesOf(module);
  return walk.run.overrides ? instances.filter(({ standIn }) => !standIn) : instances;
}

/** Every instance of a resource, in every instance of its module. Nothing when one of them does not expand. */
export function expandEverywhere<N extends ResourceNode>(walk: Walk, node: N): Instance<N>[] | undefined {
  const all: Instance<N>[] = [];
  let ok = true;
  for (const module of liveInstances(walk, node.owner)) {
    ok = expandResource(walk, node, module) && ok;
    for (const instance of walk.expansions.get(module.slotOf(node))?.values() ?? []) all.push(instance as Instance<N>);
  }
  return ok ? all : undefined;
}
