import { cached } from "@tfsim/core/cached.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import { object } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Cloud } from "@tfsim/events/world.js";
import { BY_ID, findObject } from "../cloud/directory.js";
import { textAt } from "../forms/attributes.js";

/** The data sources that ask after something that the configuration creates. */
export const followersIn: (flow: Flow) => ReadonlySet<Declaration> = cached((flow) => {
  const fromResources = flow.arguments.filter(
    ({ declaration, trace }) =>
      declaration.resource.mode === "data" &&
      readsIn(trace.origins).some((read) => read.declaration.resource.mode === "managed"),
  );
  const waiting = [...flow.sites.declarations.values()].filter(({ resource }) => resource.dependsOn.length > 0);
  return new Set([...fromResources.map(({ declaration }) => declaration), ...waiting]);
});

/** A data source has the id of the resource type with its name, so that finds the object that it means. */
export function liveObjectOf(type: string, answer: Mapping, cloud: Cloud): Mapping | undefined {
  const id = textAt(answer, "id");
  const found = id === undefined ? undefined : findObject(cloud, type, [BY_ID], object({ id }));
  return found === undefined ? undefined : cloud.objects.get(found)?.value;
}
