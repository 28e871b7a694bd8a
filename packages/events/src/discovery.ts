import type { CloudDrifted } from "./events.js";
import type { Links, TrackedObject } from "./world.js";

/** Puts in the cloud an object that a source outside the simulation says is there. */
export function discovery({ address, object, type, value }: TrackedObject, links: Links): CloudDrifted {
  return { type: "cloud-drifted", address, object, now: { object, type, value, links }, discovered: true };
}
