import type { Value } from "@tfsim/core/values/value.js";
import type { Event } from "./events.js";

const present = (...values: (Value | undefined)[]): Value[] => values.filter((value) => value !== undefined);

/**
 * The values of an event whose marks tell what is secret. A sensitive output is not among them: it is hidden as a
 * whole, and what it was read from stays as public as it was.
 */
export function valuesIn(event: Event): Value[] {
  if ("resource" in event) return [event.resource.value];
  switch (event.type) {
    case "data-read":
      return [event.data.value];
    case "step-started":
      return present(event.inputs, event.inherited);
    case "change-planned":
      return present(event.before, event.after);
    case "cloud-drifted":
      return present(event.now?.value);
    case "output-set":
      return event.output.sensitive ? [] : [event.output.value];
    default:
      return [];
  }
}
