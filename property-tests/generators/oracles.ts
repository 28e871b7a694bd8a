import { typeOf } from "@tfsim/core/values/inspect.js";
import { toPlain, typeToJson } from "@tfsim/core/values/json.js";
import { deepMarks } from "@tfsim/core/values/marks.js";

const idOf = ({ value }) => toPlain(value.get("id"));
const stringsIn = (json) => (typeof json === "object" ? Object.values(json ?? {}).flatMap(stringsIn) : [json]);

const idsOf = (...collections) => new Set(collections.flatMap((objects) => [...objects.values()].map(idOf)));

/**
 * After each event of each step, the ids in outputs that name a missing object. It looks only at values, and so does
 * not trust the engine's own list of what an output read.
 */
export function* missingInOutputs(played) {
  const everMade = new Set();
  for (const { step, outcome } of played) {
    for (const { position, event, world } of outcome.events) {
      if (event.resource) everMade.add(idOf(event.resource));
      const { resources, deposed, data, outputs } = world.state;
      const [tracked, live, lookedUp] =
        outputs.size === 0 ? [] : [idsOf(resources, deposed), idsOf(world.cloud.objects), idsOf(data)];
      const missing = [...outputs.values()].flatMap(({ name, value }) =>
        stringsIn(toPlain(value))
          .filter((id) => everMade.has(id) && !(tracked.has(id) && live.has(id)))
          .map((id) => ({
            position,
            name,
            id,
            isTracked: tracked.has(id),
            isDirect: name.startsWith("direct"),
            isLookedUp: lookedUp.has(id),
          })),
      );
      yield { step, ok: outcome.ok, endsStep: event.type === "step-finished", world, missing };
    }
  }
}

export const changesIn = ({ events }) => events.flatMap(({ event }) => (event.type === "change-planned" ? event : []));

export const changesObjects = (outcome) => changesIn(outcome).some(({ action }) => action !== "read");

/** A world as plain data, so that two can be compared whatever their values have cached. */
export function asData(world) {
  const described = (key, part) =>
    key === "value" ? [toPlain(part), typeToJson(typeOf(part)), deepMarks(part)] : part;
  return JSON.parse(JSON.stringify(world, described));
}
