import { identical } from "@tfsim/core/values/equality.js";
import type { Operation } from "../events.js";
import { NO_LINKS, type State, type TrackedObject } from "../world.js";
import { about, isLabelled, type Ledger, typeAt, valueWith } from "./ledger.js";
import { aboutResources, type ObjectLabel, type ResourceMessage, textAt } from "./messages.js";
import type { PrintedRun } from "./run.js";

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
  /** Destroy provisioners pass over an object that is tainted, or that an earlier run deposed. */
  readonly mayProvision: boolean;
  readonly started: ResourceMessage;
}

const OPERATIONS: readonly Operation[] = ["create", "update", "delete", "read"];
const LAST_ARGUMENT = /^Executing: \[.* ("(?:[^"\\]|\\["\\bfnrt]|\\u[\da-f]{4})*")\]$/s;
const SUPPRESSED = /^\(output suppressed due to (sensitive|ephemeral)/;

const provisionerFailed = ({ provisioners }: Underway): boolean => provisioners.at(-1)?.failed === true;

function recordProvisioners(ledger: Ledger, { operation, provisioners }: Underway, resource: TrackedObject): void {
  const when = operation === "create" ? "create" : "destroy";
  for (const { failed, command, sensitive } of provisioners) {
    const type = failed ? "provisioner-failed" : "provisioner-ran";
    ledger.emit({ type, ...about(resource), when, sensitive, ...(command !== undefined && { command }) });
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

/**
 * Terraform keeps one entry for each address, so of two deletes that overlap there, it prints only the first to end,
 * and does not say which that was. Nor does it say what a failed create left. The next run's refresh tells both.
 */
class OperationRecorder {
  readonly #underway = new Map<string, Underway[]>();
  readonly #failures = new Map<unknown, number>();
  readonly #deposedEarlier: State["deposed"];

  constructor(
    private readonly ledger: Ledger,
    private readonly run: PrintedRun,
    private readonly next: PrintedRun | undefined,
  ) {
    this.#deposedEarlier = ledger.world.state.deposed;
  }

  add(message: ResourceMessage): void {
    const busy = this.#underway.get(message.address) ?? [];
    this.#underway.set(message.address, busy);
    if (message.type.startsWith("provision_")) {
      const owner =
        busy.find(({ operation }) => operation === "create") ??
        busy.find(({ mayProvision }) => mayProvision) ??
        busy[0];
      if (owner) provision(message, owner);
      return;
    }
    const operation = OPERATIONS.find((known) => known === message.action);
    if (!operation) return;
    if (message.type === "apply_start") {
      busy.push(this.#start(message, operation, busy));
      return;
    }
    const ok = message.type === "apply_complete";
    // Where nothing else tells, the one that has provisioners to run is taken to end last.
    const misfit = (other: Underway): number =>
      2 * Number((this.#failed(other) ?? false) === ok) + Number(other.mayProvision);
    const [ended] = busy.filter((other) => other.operation === operation).sort((a, b) => misfit(a) - misfit(b));
    if (ended) busy.splice(busy.indexOf(ended), 1);
    this.#finish(ended ?? this.#start(message, operation, busy), ok, message.label);
  }

  /** Settles the operations whose end was not printed. */
  close(): void {
    for (const underway of [...this.#underway.values()].flat()) {
      const { operation, prior, started } = underway;
      if (operation === "delete" && this.run.finished) {
        const errors = this.run.errors.filter((error) => textAt(error, "address") === started.address);
        const unexplained = errors.length > (this.#failures.get(started.address) ?? 0);
        this.#finish(underway, !(this.#failed(underway) ?? unexplained), undefined);
      } else if (operation === "create" && prior) {
        // A create that never ended has replaced nothing.
        this.ledger.emit({ type: "resource-restored", ...about(prior) });
      }
    }
  }

  /** Whether a delete failed, going by its provisioners and by what the next run finds. Nothing if neither tells. */
  #failed(underway: Underway): boolean | undefined {
    if (provisionerFailed(underway)) return true;
    const { address, label } = underway.started;
    return label && this.next?.refreshed.get(address)?.some((later) => later.label?.value === label.value);
  }

  /** The label of an object that the next run finds at an address, and that the record does not know yet. */
  #newcomerAt(address: string): ObjectLabel | undefined {
    const known = this.ledger.objectsAt(address);
    const found = this.next?.refreshed.get(address) ?? [];
    return found.find(({ label }) => !known.some((resource) => isLabelled(resource, label)))?.label;
  }

  #start(started: ResourceMessage, operation: Operation, busy: readonly Underway[]): Underway {
    const { ledger } = this;
    const { address, label } = started;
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
    ledger.emit({ type: "operation-started", address, operation, ...this.#deposedMark(operation, prior) });
    const mayProvision = prior?.status === "ready" && !this.#deposedEarlier.has(prior.object);
    return { operation, prior, provisioners: [], mayProvision, started };
  }

  #finish(underway: Underway, ok: boolean, label: ObjectLabel | undefined): void {
    const { ledger } = this;
    const {
      operation,
      prior,
      started: { address },
    } = underway;
    if (!ok) this.#failures.set(address, (this.#failures.get(address) ?? 0) + 1);
    if (operation === "create") {
      this.#finishCreate(underway, ok, ok ? label : this.#newcomerAt(address));
      return;
    }
    if (prior) recordProvisioners(ledger, underway, prior);
    const deposed = this.#deposedMark(operation, prior);
    if (!ok) {
      if (!provisionerFailed(underway))
        ledger.emit({ type: "resource-failed", address, operation, injected: false, leaves: "nothing", ...deposed });
    } else if (!prior) {
      const data = { address, value: valueWith(label), ...typeAt(address) };
      if (!identical(ledger.world.state.data.get(address)?.value ?? false, data.value))
        ledger.emit({ type: "data-read", data });
    } else if (operation === "update") {
      ledger.emit({ type: "resource-updated", resource: { ...prior, value: valueWith(label) }, links: NO_LINKS });
    } else {
      ledger.emit({ type: "resource-destroyed", ...about(prior), ...deposed });
    }
  }

  #deposedMark(operation: Operation, prior: TrackedObject | undefined): { deposed?: true } {
    return operation === "delete" && prior && this.ledger.world.state.deposed.has(prior.object)
      ? { deposed: true }
      : {};
  }

  #finishCreate(underway: Underway, ok: boolean, label: ObjectLabel | undefined): void {
    const { ledger } = this;
    const {
      prior,
      provisioners,
      started: { address },
    } = underway;
    const failure = { type: "resource-failed", address, operation: "create", injected: false } as const;
    ledger.failedCreates.delete(address);
    // Provisioners run only on an object that exists.
    if (ok || provisioners.length > 0) {
      const resource = ledger.newObject(address, label);
      ledger.emit({ type: "resource-created", resource, links: NO_LINKS });
      recordProvisioners(ledger, underway, resource);
      if (!ok) ledger.emit({ type: "resource-tainted", ...about(resource) });
    } else if (label) {
      ledger.emit({
        ...failure,
        leaves: "tainted",
        resource: ledger.newObject(address, label, "tainted"),
        links: NO_LINKS,
      });
    } else {
      ledger.emit({ ...failure, leaves: "nothing" });
      ledger.failedCreates.add(address);
      if (prior) ledger.emit({ type: "resource-restored", ...about(prior) });
    }
  }
}

/** The operations of a run, in the order in which they were printed. `next` is the run after one that failed. */
export function recordOperations(ledger: Ledger, run: PrintedRun, next: PrintedRun | undefined): void {
  const recorder = new OperationRecorder(ledger, run, next);
  for (const message of aboutResources(run.messages, ...HOOKS)) recorder.add(message);
  recorder.close();
}
