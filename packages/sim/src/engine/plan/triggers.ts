import { formatKey, type InstanceKey } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import type { AttributePath, Trigger } from "@tfsim/core/config/module.js";
import { diagnose } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Label } from "@tfsim/core/labels.js";
import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { ManagedNode } from "../graph/nodes.js";
import type { Instance } from "../walk/instance.js";
import type { ModuleInstance } from "../walk/module-instance.js";
import type { Planner } from "./planner.js";
import type { ManagedChange, Removal } from "./walked-plan.js";

function valueAt(value: Value | undefined, path: AttributePath): Value | undefined {
  return path.reduce((part: Value | undefined, step) => {
    if (part instanceof Mapping) return part.get(String(step));
    return part instanceof Sequence ? part.items[Number(step)] : undefined;
  }, value && unmarkDeep(value));
}

function fires({ action, prior, proposal }: ManagedChange, path: AttributePath): boolean {
  if (action === "no-op" || action === "create") return false;
  if (path.length === 0) return true;
  const [before, after] = [valueAt(prior?.value, path), valueAt(proposal.value, path)];
  return before === undefined || after === undefined ? before !== after : !identical(before, after);
}

function keyOf({ walk }: Planner, instance: Instance, trigger: Trigger): InstanceKey {
  const key = trigger.key && unmarkDeep(evaluate(trigger.key, instance, walk.diagnostics));
  return key instanceof Num ? key.value : typeof key === "string" ? key : undefined;
}

type TriggerEffect = "fires" | "quiet" | "absent";

function effectOn(planner: Planner, module: ModuleInstance, trigger: Trigger, key?: InstanceKey): TriggerEffect {
  const source = module.node.resources.get(trigger.resource);
  const all = source && planner.walk.expansions.get(module.slotOf(source));
  const named = trigger.key ? [all?.get(key)] : [...(all?.values() ?? [])];
  const changes = named.flatMap((other) => (other && planner.changeOf(other)) ?? []);
  if (changes.some((change) => fires(change, trigger.path))) return "fires";
  const resource = module.prefix + trigger.resource;
  const isRemoved = ({ placement }: Removal): boolean =>
    placement.resource === resource && (!trigger.key || placement.key === key);
  const mayExist = changes.length > 0 || planner.walk.run.focus !== undefined;
  return mayExist || planner.removals.some(isRemoved) ? "quiet" : "absent";
}

// A module instance belongs to one plan, in which every instance of a block gets the same answer.
const effectsIn = cached((_: ModuleInstance) => new Map<Trigger, TriggerEffect>());

function effectOnAll(planner: Planner, module: ModuleInstance, trigger: Trigger): TriggerEffect {
  const effects = effectsIn(module);
  const effect = effects.get(trigger) ?? effectOn(planner, module, trigger);
  effects.set(trigger, effect);
  return effect;
}

/** Whether `replace_triggered_by` asks for a replacement. Nothing on an error. */
export function isTriggered(planner: Planner, instance: Instance<ManagedNode>): boolean | undefined {
  const { node, module, address } = instance;
  for (const trigger of node.resource.replaceTriggeredBy) {
    const key = keyOf(planner, instance, trigger);
    if (!planner.walk.settle(address)) return undefined;
    const effect = trigger.key ? effectOn(planner, module, trigger, key) : effectOnAll(planner, module, trigger);
    if (effect === "fires") return true;
    if (effect === "quiet") continue;
    const place = module.parent ? module.prefix.slice(0, -1) : "the root module";
    const label: Label = ["no-change-found", trigger.resource + formatKey(key), place];
    const detail = "replace_triggered_by names something that has no instance.";
    return void planner.walk.fail(address, diagnose(label, detail, trigger.range));
  }
  return false;
}
