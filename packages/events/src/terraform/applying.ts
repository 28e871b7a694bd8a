import { identical } from "@tfsim/core/values/equality.js";
import type { Operation } from "../events.js";
import { NO_LINKS, type TrackedObject } from "../world.js";
import { about, isLabelled, type Ledger, typeAt, valueWith } from "./ledger.js";
import { aboutResources, type ResourceMessage, textAt } from "./messages.js";
import type { Run } from "./run.js";

interface Provisioning {
  command?: string | undefined;
  sensitive: boolean;
  failed: boolean;
}

interface Underway {
  readonly operation: Operation;
  /** The object that is updated or deleted, or that a create has deposed. */
  readonly prior: TrackedObject | undefined;
  readonly provisioners: Provisioning[];
}

const OPERATIONS: readonly Operation[] = ["create", "update", "delete", "read"];
const LAST_ARGUMENT = /^Executing: \[.* ("(?:[^"\\]|\\["\\bfnrt]|\\u[\da-f]{4})*")\]$/s;
const SUPPRESSED = /^\(output suppressed due to (sensitive|ephemeral)/;

function start(ledger: Ledger, { address, label }: ResourceMessage, operation: Operation, busy: Underway[]): Underway {
  let prior: TrackedObject | undefined;
  if (operation === "update" || operation === "delete") {
    const idle = ledger
      .objectsAt(address)
      .filter(({ object }) => !busy.some((other) => other.prior?.object === object && other.operation !== "create"));
    const matching = idle.filter((known) => isLabelled(known, label));
    // A replacement can have the label of the deposed object that it replaces.
    prior =
      (operation === "delete" ? matching.at(-1) : matching[0]) ??
      idle[0] ??
      ledger.discover(ledger.newObject(address, label));
  }
  if (operation === "create") prior = ledger.depose(address);
  ledger.emit({ type: "operation-started", address, operation });
  return { operation, prior, provisioners: [] };
}

function recordProvisioners(ledger: Ledger, { operation, provisioners }: Underway, resource: TrackedObject): void {
  const when = operation === "create" ? "create" : "destroy";
  for (const { failed, command, sensitive } of provisioners) {
    const type = failed ? "provisioner-failed" : "provisioner-ran";
    ledger.emit({ type, ...about(resource), when, sensitive, ...(command !== undefined && { command }) });
  }
}

function finish(ledger: Ledger, { address, label, type }: ResourceMessage, underway: Underway): void {
  const { operation, prior, provisioners } = underway;
  const ok = type === "apply_complete";
  // Provisioners run only on an object that exists.
  if (operation === "create" && (ok || provisioners.length > 0)) {
    const resource = ledger.newObject(address, label);
    ledger.emit({ type: "resource-created", resource, links: NO_LINKS });
    ledger.failedCreates.delete(address);
    recordProvisioners(ledger, underway, resource);
    if (!ok) ledger.emit({ type: "resource-tainted", ...about(resource) });
    return;
  }
  if (prior) recordProvisioners(ledger, underway, prior);
  if (!ok) {
    if (!provisioners.at(-1)?.failed)
      ledger.emit({ type: "resource-failed", address, operation, injected: false, leaves: "nothing" });
    if (operation !== "create") return;
    ledger.failedCreates.add(address);
    if (prior) ledger.emit({ type: "resource-restored", ...about(prior) });
  } else if (!prior) {
    const data = { address, value: valueWith(label), ...typeAt(address) };
    if (!identical(ledger.world.state.data.get(address)?.value ?? false, data.value))
      ledger.emit({ type: "data-read", data });
  } else if (operation === "update") {
    ledger.emit({ type: "resource-updated", resource: { ...prior, value: valueWith(label) }, links: NO_LINKS });
  } else {
    ledger.emit({ type: "resource-destroyed", ...about(prior) });
  }
}

function provision({ type, json }: ResourceMessage, { provisioners }: Underway): void {
  if (type === "provision_start") provisioners.push({ sensitive: false, failed: false });
  const running = provisioners.at(-1);
  if (!running) return;
  if (type === "provision_errored") running.failed = true;
  const output = textAt(json, "hook", "output") ?? "";
  if (SUPPRESSED.test(output)) running.sensitive = true;
  const quoted = LAST_ARGUMENT.exec(output)?.[1];
  if (quoted && !/\p{Cc}/u.test(quoted)) running.command ??= JSON.parse(quoted);
}

const HOOKS = [
  "apply_start",
  "apply_complete",
  "apply_errored",
  "provision_start",
  "provision_progress",
  "provision_errored",
];

/** The operations of a run, in the order in which they were printed. */
export function recordOperations(ledger: Ledger, run: Run): void {
  const underway = new Map<string, Underway[]>();
  for (const message of aboutResources(run.messages, ...HOOKS)) {
    const busy = underway.get(message.address) ?? [];
    underway.set(message.address, busy);
    if (message.type.startsWith("provision_")) {
      const owner = busy.find(({ operation }) => operation === "create") ?? busy[0];
      if (owner) provision(message, owner);
      continue;
    }
    const operation = OPERATIONS.find((known) => known === message.action);
    if (!operation) continue;
    if (message.type === "apply_start") {
      busy.push(start(ledger, message, operation, busy));
      continue;
    }
    const index = busy.findIndex((other) => other.operation === operation);
    finish(
      ledger,
      message,
      index < 0 ? start(ledger, message, operation, busy) : (busy.splice(index, 1)[0] as Underway),
    );
  }
  // A create that never ended has replaced nothing.
  for (const { operation, prior } of [...underway.values()].flat()) {
    if (operation === "create" && prior) ledger.emit({ type: "resource-restored", ...about(prior) });
  }
}
