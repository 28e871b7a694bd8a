import { codeOfError } from "@tfsim/events/terraform/code-from-text.js";
import type { RecordedProvisioner } from "@tfsim/events/world.js";
import { deleteObject } from "@tfsim/providers/cloud/operations.js";
import { Refusal } from "@tfsim/providers/provider.js";
import { releaseObject } from "../objects/outputs.js";
import { destroyScope, type Prepared, prepare, provision } from "../objects/provisioners.js";
import type { Removal } from "../plan/walked-plan.js";
import type { StepRun } from "../step-run.js";
import { emitOperation } from "./reactions.js";
import type { Progress } from "./tasks.js";
import { awaited } from "./waiting.js";
import { operationFailed } from "./write.js";

function fromRecord({ error, ...recorded }: RecordedProvisioner): Prepared {
  if (!error) return { ...recorded, errors: [] };
  const { origin, summary, detail, file, line } = error;
  return {
    ...recorded,
    errors: [{ origin, diagnostic: { code: codeOfError(error), summary, detail }, recordedAt: { file, line } }],
  };
}

/** Terraform skips them for a tainted or a deposed object. */
function runDestroyProvisioners(
  run: StepRun,
  { object, placement, deposed, provisioners, instance }: Removal,
): boolean {
  if (deposed || object.status === "tainted") return true;
  if (run.rules.destroysFromRecord && object.teardown?.provisioners.length) {
    return object.teardown.provisioners.every((recorded) => provision(run, object, "destroy", fromRecord(recorded)));
  }
  if (!provisioners) return true;
  const scope = destroyScope(run, provisioners.owner, placement.key, object.value, instance?.each);
  return provisioners.blocks.every((block) => provision(run, object, "destroy", prepare(block, scope)));
}

/** Deletes an object, or forgets it. */
export function applyRemoval(run: StepRun, removal: Removal): Progress {
  const { journal } = run;
  const { address, object, type, provider, stateOnly } = removal.object;
  if (removal.action === "forget") {
    releaseObject(run, object);
    journal.emit({ type: "resource-forgotten", address, object });
    return true;
  }
  if (!runDestroyProvisioners(run, removal)) return false;
  const deposed = journal.world.state.deposed.has(object) && { deposed: true };
  const site = { address, range: removal.range, ...deposed };
  journal.emit({ type: "operation-started", address, operation: "delete", ...deposed });
  if (run.faultOn("delete", address)) return operationFailed(run, "delete", site);
  const managed = stateOnly ? undefined : run.configuration.providers(provider.source).managed(type);
  const ask = () => deleteObject(managed, run.requestAbout(removal.object));
  return awaited(run, ask, (reactions) => {
    if (reactions instanceof Refusal) return operationFailed(run, "delete", site, reactions);
    releaseObject(run, object);
    emitOperation(run, { type: "resource-destroyed", address, object, ...deposed }, reactions);
    return true;
  });
}
