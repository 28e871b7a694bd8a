import type { Event } from "../events.js";
import type { ObjectId, World } from "../world.js";

function objectMadeBy(event: Event, { cloud }: World): ObjectId | undefined {
  switch (event.type) {
    case "resource-created":
      return event.resource.object;
    case "resource-failed":
      return event.leaves === "nothing" ? undefined : event.resource.object;
    case "resource-imported":
      return event.resource.stateOnly ? event.resource.object : undefined;
    case "cloud-drifted":
      return event.now && !cloud.objects.has(event.object) ? event.object : undefined;
    default:
      return undefined;
  }
}

/** Identities only rise, which keeps them unique with nothing to remember. `id` attributes are not checked. */
export function reusedIdentity(event: Event, before: World): string | undefined {
  const object = objectMadeBy(event, before);
  if (object === undefined || object > before.lastObject) return undefined;
  return `a new object takes the identity ${object}, though those up to ${before.lastObject} are given out`;
}
