import type { ChangeAction, ReplaceReason } from "../events.js";
import type { TrackedObject } from "../world.js";
import { about, isLabelled, type Ledger } from "./ledger.js";
import { aboutResources, at, byAddress, type ObjectLabel, type ResourceMessage, textAt } from "./messages.js";
import type { PrintedRun } from "./run.js";

const ACTIONS = new Map<unknown, ChangeAction>([
  ["create", "create"],
  ["update", "update"],
  ["delete", "delete"],
  ["replace", "replace"],
  ["read", "read"],
  ["remove", "forget"],
  ["forget", "forget"],
]);

const REASONS = new Map<unknown, ReplaceReason>([
  ["cannot_update", "attributes"],
  ["tainted", "tainted"],
  ["requested", "requested"],
  ["replace_triggered_by", "triggered"],
]);

const movedFrom = ({ json }: ResourceMessage): string | undefined =>
  textAt(json, "change", "previous_resource", "addr");
const imports = ({ json }: ResourceMessage): boolean => at(json, "change", "importing") !== undefined;

function applyMoves(ledger: Ledger, changes: readonly ResourceMessage[]): void {
  const sources = new Map(changes.map((change) => [change.address, movedFrom(change)]));
  const moveTo = (to: string): void => {
    const from = sources.get(to);
    sources.delete(to);
    if (from === undefined || ledger.current(to)) return;
    for (const resource of ledger.objectsAt(from)) ledger.emit({ type: "resource-moved", ...about(resource), to });
    moveTo(from);
  };
  // In a chain of moves, the last address is the vacant one.
  for (const to of sources.keys()) if (!ledger.current(to)) moveTo(to);
}

/**
 * Makes the objects at an address those that a refresh started on. Deposed ones are told apart only by label.
 * Gives the known objects that the refresh passed over.
 */
function recognise(ledger: Ledger, address: string, labels: readonly (ObjectLabel | undefined)[]): TrackedObject[] {
  const unseen = ledger.objectsAt(address);
  const strangers = labels.filter((label) => {
    const index = unseen.findIndex((resource) => isLabelled(resource, label));
    return index < 0 || !unseen.splice(index, 1);
  });
  const leftByFailure = ledger.failedCreates.delete(address);
  for (const label of strangers) {
    const known = unseen.shift();
    if (known) {
      ledger.relabel(known, label);
      continue;
    }
    if (leftByFailure) ledger.depose(address);
    ledger.discover(ledger.newObject(address, label, leftByFailure ? "tainted" : "ready"));
  }
  return unseen;
}

function settle(ledger: Ledger, started: readonly ResourceMessage[], ended: readonly ResourceMessage[]): void {
  if (ended.length < started.length) return;
  const changed = started.filter(({ label }) => !ended.some((end) => end.label?.value === label?.value));
  const renamed = ended.filter(({ label }) => label && !started.some((start) => start.label?.value === label.value));
  for (const { address, label } of changed) {
    const resource = ledger.objectsAt(address).find((known) => isLabelled(known, label));
    const now = renamed.shift()?.label;
    if (resource && now) ledger.relabel(resource, now);
    else if (resource) ledger.lose(resource);
  }
}

/** What planning found in the state, and, if the run went on to write the state, what its refresh changed. */
export function recordRefresh(ledger: Ledger, planning: PrintedRun, run: PrintedRun): void {
  const drifts = aboutResources(planning.messages, "resource_drift");
  const changes = [...drifts, ...run.planned];
  if (run.applied) applyMoves(ledger, changes);
  const pending = new Set(
    changes.filter((change) => imports(change) || movedFrom(change)).map(({ address }) => address),
  );
  const deletes = byAddress(aboutResources(run.messages, "apply_start").filter(({ action }) => action === "delete"));
  const ended = byAddress(aboutResources(planning.messages, "refresh_complete"));
  for (const [address, started] of planning.refreshed) {
    if (!run.applied && pending.has(address)) continue;
    // Of several objects new to the record, one that this run spares is the current one.
    const doomed = (label: ObjectLabel | undefined): number =>
      Number(deletes.get(address)?.some((operation) => operation.label?.value === label?.value) ?? false);
    const labels = started.map(({ label }) => label).sort((a, b) => doomed(a) - doomed(b));
    const unseen = recognise(ledger, address, labels);
    if (!run.applied) continue;
    // A whole refresh visits every object at an address, so these went in a run that did not print it.
    for (const resource of unseen) ledger.lose(resource);
    settle(ledger, started, ended.get(address) ?? []);
  }
  const gone = [
    ...drifts.filter(({ action }) => action === "delete"),
    ...run.planned.filter(({ action }) => action === "create"),
  ];
  for (const { address } of run.applied ? gone : []) {
    const current = ledger.current(address);
    if (current) ledger.lose(current);
  }
  for (const { address, json } of run.planned) {
    const current = ledger.current(address);
    if (at(json, "change", "reason") !== "tainted" || current?.status !== "ready") continue;
    ledger.emit({ type: "resource-tainted", ...about(current) });
  }
}

/** The plan. Whether a replacement creates first shows only in the order of its operations. */
export function recordPlan(ledger: Ledger, run: PrintedRun): void {
  const operations = byAddress(aboutResources(run.messages, "apply_start"));
  // The messages do not say which object a delete is for, but a plan deletes every deposed one.
  const unlisted = [...ledger.world.state.deposed.values()].map(({ address }) => address);
  const deletesDeposed = (address: string): boolean =>
    unlisted.includes(address) && unlisted.splice(unlisted.indexOf(address), 1).length > 0;
  for (const change of run.planned) {
    const { address } = change;
    const from = movedFrom(change);
    if (from) ledger.emit({ type: "change-planned", address, action: "move", from });
    if (imports(change)) ledger.emit({ type: "change-planned", address, action: "import" });
    let action = ACTIONS.get(change.action);
    if (action === "replace" && createsFirst(ledger, address, operations.get(address) ?? []))
      action = "replace-create-first";
    const reason = REASONS.get(at(change.json, "change", "reason"));
    const deposed = action === "delete" && deletesDeposed(address) && { deposed: true };
    if (action) ledger.emit({ type: "change-planned", address, action, ...(reason && { reason }), ...deposed });
  }
}

function createsFirst(ledger: Ledger, address: string, operations: readonly ResourceMessage[]): boolean {
  const current = ledger.current(address);
  const first = operations.find(({ action, label }) => action === "create" || !current || isLabelled(current, label));
  return first?.action === "create";
}

/** Imports and removals take effect with no operation of their own. */
export function recordStateEdits(ledger: Ledger, run: PrintedRun): void {
  for (const change of run.planned) {
    const { address } = change;
    const id = textAt(change.json, "change", "importing", "id");
    if (id && !ledger.current(address)) ledger.discover(ledger.newObject(address, { key: "id", value: id }));
    if (ACTIONS.get(change.action) !== "forget") continue;
    for (const resource of ledger.objectsAt(address)) ledger.emit({ type: "resource-forgotten", ...about(resource) });
  }
}
