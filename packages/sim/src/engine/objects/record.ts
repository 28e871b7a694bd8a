import { isDeepStrictEqual } from "node:util";
import { mapEntries } from "@tfsim/core/values/build.js";
import { elementsOf, isNull } from "@tfsim/core/values/inspect.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { ObjectId, RecordedProvisioner, Teardown, TrackedObject } from "@tfsim/events/world.js";
import { sameDependencies } from "../dependencies.js";
import { storedDependencies } from "../graph/ancestry.js";
import type { ManagedNode } from "../graph/nodes.js";
import { type StepRun, stepError } from "../step-run.js";
import type { Instance } from "../walk/instance.js";
import { destroyScope, prepare } from "./provisioners.js";

/** The object with `{}` again wherever that was configured and its provider stored null. */
function asConfigured(value: Mapping, config: Mapping): Mapping {
  return mapEntries(value, (stored, name) => {
    const written = config.get(name);
    const wasEmpty = typeof written === "object" && "elementType" in written && elementsOf(written).length === 0;
    return wasEmpty && isNull(stored) ? written : stored;
  });
}

function teardownOf(run: StepRun, instance: Instance<ManagedNode>, value: Mapping, config: Mapping): Teardown {
  const { node, key, each } = instance;
  const provisioners = node.resource.provisioners
    .filter(({ when }) => when === "destroy")
    .map((provisioner): RecordedProvisioner => {
      const scope = destroyScope(run, node.owner, key, asConfigured(value, config), each);
      const { command, sensitive, continueOnFailure, errors } = prepare(provisioner, scope);
      return { command, sensitive, continueOnFailure, ...(errors[0] && { error: stepError(errors[0]) }) };
    });
  return { preventDestroy: node.resource.preventDestroy, provisioners };
}

/** What the state records of an object that the configuration has just made or confirmed. */
export function recordOf(
  run: StepRun,
  instance: Instance<ManagedNode>,
  object: ObjectId,
  value: Mapping,
  config: Mapping,
): TrackedObject {
  const { node, address } = instance;
  const record: TrackedObject = {
    object,
    address,
    type: node.resource.type,
    provider: node.provider.address,
    status: "ready",
    value,
    dependencies: storedDependencies(node),
    createBeforeDestroy: instance.createsFirst,
    stateOnly: node.type.stateOnly,
  };
  return run.rules.destroysFromRecord ? { ...record, teardown: teardownOf(run, instance, value, config) } : record;
}

const same = (a: unknown, b: unknown): boolean => a === b || isDeepStrictEqual(a, b);

/** Changes the state's record of an object, if it differs, and leaves the object itself alone. */
export function rewrite(run: StepRun, before: TrackedObject, after: TrackedObject): TrackedObject {
  const unchanged =
    before.value === after.value &&
    before.createBeforeDestroy === after.createBeforeDestroy &&
    sameDependencies(before.dependencies, after.dependencies) &&
    same(before.provider, after.provider) &&
    same(before.teardown, after.teardown);
  if (unchanged) return before;
  run.journal.emit({ type: "resource-refreshed", resource: after });
  return after;
}
