import { holdersOf } from "@tfsim/events/cloud.js";
import { codeOfError } from "@tfsim/events/terraform/code-from-text.js";
import type { RecordedProvisioner } from "@tfsim/events/world.js";
import { Refusal } from "@tfsim/providers/provider.js";
import { releaseObject } from "../objects/outputs.js";
import { destroyScope, type Prepared, prepare, provision } from "../objects/provisioners.js";
import type { Removal } from "../plan/walked-plan.js";
import type { StepRun } from "../step-run.js";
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
export function applyRemoval(run: StepRun, removal: Removal): boolean {
  const { journal } = run;
  const { address, object } = removal.object;
  if (removal.action !== "forget") {
    if (!runDestroyProvisioners(run, removal)) return false;
    const subject = { address, range: removal.range };
    journal.emit({ type: "operation-started", address, operation: "delete" });
    if (run.faultOn("delete", address)) return operationFailed(run, "delete", subject);
    const { cloud } = journal.world;
    const holders = holdersOf(cloud, object);
    if (holders.length > 0) {
      const types = [...new Set(holders.map((holder) => cloud.objects.get(holder)?.type))].join(" and a ");
      const refusal = new Refusal("in-use", `it cannot be deleted while some ${types} names it.`, {
        rule: "in-use",
        blockers: holders,
      });
      return operationFailed(run, "delete", subject, refusal);
    }
  }
  releaseObject(run, object);
  journal.emit({ type: removal.action === "forget" ? "resource-forgotten" : "resource-destroyed", address, object });
  return true;
}
