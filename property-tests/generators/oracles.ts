import { typeOf } from "@tfsim/core/values/inspect.js";
import { toPlain, typeToJson } from "@tfsim/core/values/json.js";
import { deepMarks } from "@tfsim/core/values/marks.js";

const idOf = ({ value }) => toPlain(value.get("id"));
const stringsIn = (json) => (typeof json === "object" ? Object.values(json ?? {}).flatMap(stringsIn) : [json]);

/**
 * The first output that holds the id of an object missing from state, after any event. It looks only at values, and
 * so does not trust the engine's own list of what an output read.
 */
export function deadIdInOutput(outcomes) {
  const everMade = new Set();
  for (const { position, event, world } of outcomes.flatMap(({ events }) => events)) {
    if (event.resource) everMade.add(idOf(event.resource));
    const tracked = new Set([...world.state.resources.values(), ...world.state.deposed.values()].map(idOf));
    for (const { name, value } of world.state.outputs.values()) {
      const dead =
        name.startsWith("direct") && stringsIn(toPlain(value)).find((id) => everMade.has(id) && !tracked.has(id));
      if (dead) return { position, name, dead };
    }
  }
  return undefined;
}

export const changesIn = ({ events }) => events.flatMap(({ event }) => (event.type === "change-planned" ? event : []));

/** A world as plain data, so that two can be compared whatever their values have cached. */
export function asData(world) {
  const described = (key, part) =>
    key === "value" ? [toPlain(part), typeToJson(typeOf(part)), deepMarks(part)] : part;
  return JSON.parse(JSON.stringify(world, described));
}
