import { Mapping } from "@tfsim/core/values/value.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { DeferredRead, ManagedChange, WalkedPlan } from "./walked-plan.js";

type ChangeDraft = { -readonly [Key in keyof ChangePlanned]: ChangePlanned[Key] };

const type = "change-planned";

function toObject(
  action: ChangePlanned["action"],
  { address, object, value }: TrackedObject,
  deposed = false,
): ChangeDraft {
  const change: ChangeDraft = { type, address, action, object, before: value };
  if (deposed) change.deposed = true;
  return change;
}

function read({ instance: { address, module, node, key } }: DeferredRead): ChangePlanned {
  const after = module.slotOf(node).entries.get(key)?.value;
  return { type, address, action: "read", ...(after instanceof Mapping && { after }) };
}

function written(action: ChangePlanned["action"], planned: ManagedChange): ChangePlanned {
  const { instance, prior, proposal, reason, attributes, replacePaths } = planned;
  if (!prior) return { type, address: instance.address, action, after: proposal.shown };
  const change = toObject(action, prior);
  change.after = proposal.shown;
  if (reason) change.reason = reason;
  if (attributes) change.attributes = attributes;
  if (replacePaths) change.replacePaths = replacePaths;
  return change;
}

/** The changes as data, in the order in which people are shown them. */
export function listChanges({ changes, removals, moved }: WalkedPlan): ChangePlanned[] {
  const listed: ChangePlanned[] = [];
  const listMove = (address: string, object: TrackedObject | undefined, deposed = false): void => {
    const from = moved.get(address)?.text;
    if (from === undefined) return;
    listed.push(object ? { ...toObject("move", object, deposed), from } : { type, address, action: "move", from });
  };
  for (const change of changes) {
    listMove(change.instance.address, change.action === "read" ? undefined : change.prior);
    if (change.action === "read") {
      listed.push(read(change));
      continue;
    }
    if (change.imported && change.prior) listed.push(toObject("import", change.prior));
    if (change.action !== "no-op") listed.push(written(change.action, change));
  }
  for (const { action, object, deposed } of removals) {
    if (action === "replaced") continue;
    listMove(object.address, object, deposed);
    listed.push(toObject(action, object, deposed));
  }
  return listed;
}
