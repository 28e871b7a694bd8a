import { diagnose } from "@tfsim/core/diagnostics.js";
import type { Label } from "@tfsim/core/labels.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Operation } from "@tfsim/events/events.js";
import type { ObjectId, TrackedObject } from "@tfsim/events/world.js";
import { createObject, updateObject, type WrittenObject } from "@tfsim/providers/cloud/operations.js";
import { type ManagedType, Refusal } from "@tfsim/providers/provider.js";
import { storedDependencies } from "../graph/ancestry.js";
import type { ManagedNode } from "../graph/nodes.js";
import { Interruption } from "../journal.js";
import { decodeInstance } from "../objects/decode.js";
import { marked, withMarksOf } from "../objects/marks.js";
import { type Proposal, propose, typeOfInstance } from "../objects/propose.js";
import { prepare, provision } from "../objects/provisioners.js";
import { readData } from "../objects/read.js";
import { recordOf, rewrite } from "../objects/record.js";
import type { InstanceChange, ManagedChange } from "../plan/walked-plan.js";
import type { FailureSite, StepRun } from "../step-run.js";
import { isInCheck, postconditionsHold, preconditionsHold } from "../walk/conditions.js";
import type { Instance } from "../walk/instance.js";
import { settingsFor } from "../walk/providers.js";
import type { Walk } from "../walk/walk.js";
import { emitOperation } from "./reactions.js";
import type { Progress } from "./tasks.js";
import { andThen, awaited } from "./waiting.js";

type Managed = Instance<ManagedNode>;

/** An operation failed and changed nothing: the cloud refused it or, with no `refusal`, a fault hit it. */
export function operationFailed(
  run: StepRun,
  operation: Operation,
  subject: FailureSite & { readonly address: string },
  refusal?: Refusal,
): false {
  const failed = refusal ? run.refused(refusal, subject) : run.injected(operation, subject);
  run.journal.emit({
    type: "resource-failed",
    address: subject.address,
    operation,
    injected: !refusal,
    ...(subject.deposed && { deposed: true }),
    leaves: "nothing",
  });
  return failed;
}

const stored = (value: Mapping, config: Mapping, { schema }: ManagedType, { sensitive }: Proposal): Mapping =>
  withMarksOf(marked(value, config, schema), sensitive) as Mapping;

function show(instance: Managed, { value, object }: TrackedObject): void {
  instance.module.slotOf(instance.node).set(instance.key, instance.address, value, object);
  instance.self = value;
}

function update(walk: Walk, instance: Managed, prior: TrackedObject, config: Mapping, proposal: Proposal): Progress {
  const { run } = walk;
  const { node, address } = instance;
  if (!proposal.changes) {
    show(instance, rewrite(run, prior, recordOf(run, instance, prior.object, proposal.shown, config)));
    return true;
  }
  run.journal.emit({ type: "operation-started", address, operation: "update" });
  const type = typeOfInstance(walk, instance);
  const bare = unmarkDeep(prior.value) as Mapping;
  const fail = (refusal?: Refusal): false => {
    operationFailed(run, "update", instance, refusal);
    // Terraform stores the new dependencies although the object still has the old ones.
    rewrite(run, prior, { ...prior, dependencies: storedDependencies(node) });
    return false;
  };
  if (run.faultOn("update", address)) return fail();
  const ask = () => updateObject(type, bare, proposal.value, run.request(prior.object, settingsFor(walk, node)));
  return awaited(run, ask, (written) => {
    if (written instanceof Refusal) return fail(written);
    const { value, links, reactions } = written;
    const resource = recordOf(run, instance, prior.object, stored(value, config, type, proposal), config);
    const { nulled } = proposal;
    emitOperation(run, { type: "resource-updated", resource, links, ...(nulled && { nulled }) }, reactions);
    show(instance, resource);
    return true;
  });
}

/** Announces the object and runs its provisioners. It is tainted unless all of them get to finish well. */
function provisionNew(run: StepRun, instance: Managed, resource: TrackedObject, announce: () => void): boolean {
  const pending = instance.node.resource.provisioners.filter(({ when }) => when === "create");
  const taint = (): void =>
    run.journal.emit({ type: "resource-tainted", address: resource.address, object: resource.object });
  let ok = true;
  try {
    announce();
    show(instance, resource);
    ok = pending.every((provisioner) => provision(run, resource, "create", prepare(provisioner, instance)));
  } catch (error) {
    if (error instanceof Interruption && pending.length > 0) taint();
    throw error;
  }
  if (!ok) taint();
  return ok;
}

function create(walk: Walk, instance: Managed, config: Mapping, proposal: Proposal): Progress {
  const { value: planned, nulled } = proposal;
  const { run } = walk;
  const { journal } = run;
  const { node, address } = instance;
  journal.emit({ type: "operation-started", address, operation: "create" });
  const type = typeOfInstance(walk, instance);
  const fault = run.faultOn("create", address);
  const leaves = fault?.leaves ?? "nothing";
  if (fault && (leaves === "nothing" || (leaves === "untracked" && type.stateOnly))) {
    return operationFailed(run, "create", instance);
  }
  const next = (): ObjectId => journal.world.lastObject + 1;
  const ask = () => createObject(type, planned, run.request(next(), settingsFor(walk, node), address));
  const finish = (written: WrittenObject | Refusal): boolean => {
    if (written instanceof Refusal) return operationFailed(run, "create", instance, written);
    const { value, links, reactions } = written;
    const resource = recordOf(run, instance, next(), stored(value, config, type, proposal), config);
    if (leaves === "nothing") {
      const announce = (): void =>
        emitOperation(run, { type: "resource-created", resource, links, ...(nulled && { nulled }) }, reactions);
      return provisionNew(run, instance, resource, announce);
    }
    const failed = run.injected("create", instance);
    const left = { ...resource, status: "tainted" } as const;
    const failure = { type: "resource-failed", address, operation: "create", injected: true } as const;
    emitOperation(run, { ...failure, leaves, resource: left, links }, reactions);
    return failed;
  };
  return awaited(run, ask, finish, ({ isLate }) => isLate);
}

/** The old object steps aside, and comes back if the create leaves nothing in its place. */
function createFirst(
  walk: Walk,
  instance: Managed,
  { object }: TrackedObject,
  config: Mapping,
  proposal: Proposal,
): Progress {
  const { journal } = walk.run;
  const { address } = instance;
  journal.emit({ type: "resource-deposed", address, object });
  return andThen(create(walk, instance, config, proposal), (ok) => {
    if (!journal.world.state.resources.has(address)) journal.emit({ type: "resource-restored", address, object });
    return ok;
  });
}

function finalConfig(walk: Walk, instance: Instance): Mapping | undefined {
  const config = decodeInstance(walk, instance, isInCheck(instance.node));
  if (!config || isWhollyKnown(config)) return config;
  const label: Label = ["unknown-during-apply", instance.address];
  const detail = "It reads an instance that this apply leaves out.";
  return void walk.fail(instance.address, diagnose(label, detail, instance.range));
}

function write(walk: Walk, change: ManagedChange, isStale: boolean): Progress {
  const { action, instance, prior } = change;
  const config = isStale ? finalConfig(walk, instance) : change.config;
  if (!config) return false;
  const updated = action === "update" ? prior : undefined;
  const proposal = isStale ? propose(walk, instance, config, updated?.value) : change.proposal;
  if (!proposal) return false;
  if (updated) return update(walk, instance, updated, config, proposal);
  if (prior && action === "replace-create-first") return createFirst(walk, instance, prior, config, proposal);
  return create(walk, instance, config, proposal);
}

/** Carries out one planned change. `isStale` says that its arguments may have changed since the plan. */
export function applyChange(walk: Walk, change: InstanceChange, isStale: boolean): Progress {
  const { instance } = change;
  if (!preconditionsHold(walk, instance)) return false;
  if (change.action === "read") {
    const config = finalConfig(walk, instance);
    return config ? readData(walk, change.instance, config) : isInCheck(instance.node);
  }
  const progress = change.action === "no-op" || write(walk, change, isStale);
  return andThen(progress, (ok) => ok && postconditionsHold(walk, instance, instance.self ?? change.proposal.shown));
}
