import { printable } from "@tfsim/core/printable.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { deepMarks, mark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { quote } from "@tfsim/core/values/strings.js";
import { Mapping, NULL, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { ChangePlanned, CloudDrifted, CloudReacted, Event, ValuePath } from "@tfsim/events/events.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { type TrackedOutput, trackedAt, type World } from "@tfsim/events/world.js";
import { IN_FULL, isBlank, shownBeside } from "../text/shown-values.js";
import type { Difference } from "./page-data.js";

interface Part {
  readonly path: ValuePath;
  readonly before: Value;
  readonly after: Value;
  readonly forces?: boolean;
}

export const isSame = (a: Value, b: Value): boolean => a === b || identical(unmarkDeep(a), unmarkDeep(b));

/** The smallest parts that differ. A marked value is one part, so nothing inside it is named. */
function partsOf(before: Value, after: Value, path: ValuePath = []): Part[] {
  if (isSame(before, after)) return [];
  if (before instanceof Mapping && after instanceof Mapping) {
    const keys = [...new Set([...before.keys, ...after.keys])];
    return keys.flatMap((key) => partsOf(before.get(key) ?? NULL, after.get(key) ?? NULL, [...path, key]));
  }
  if (before instanceof Sequence && after instanceof Sequence && before.items.length === after.items.length) {
    return before.items.flatMap((item, index) => partsOf(item, after.items[index] ?? NULL, [...path, index]));
  }
  return [{ path, before, after }];
}

const overlap = (a: ValuePath, b: ValuePath): boolean => a.slice(0, b.length).every((step, at) => step === b[at]);

/** What forces a replacement comes first. What the new object will only be given by its provider is no news. */
function plannedParts(change: ChangePlanned, { state }: World): Part[] {
  const { address, object, after, reason, attributes = [] } = change;
  const before = change.before ?? (object === undefined ? undefined : trackedAt(state, address, object)?.value);
  if (!before || !after) return [];
  const parts = partsOf(before, after);
  if (!reason) return parts;
  const forcing = change.replacePaths ?? (reason === "attributes" ? attributes.map((name) => [name]) : []);
  const forces = (part: Part): boolean => forcing.some((path) => overlap(path, part.path));
  const isNews = (part: Part): boolean => isWhollyKnown(part.after) && !(isBlank(part.before) && isBlank(part.after));
  return [
    ...parts.filter(forces).map((part) => ({ ...part, forces: true })),
    ...parts.filter((part) => !forces(part) && isNews(part)),
  ];
}

/** The cloud's values may have lost the marks that the state still has. */
function cloudParts({ address = "", object, now }: CloudDrifted | CloudReacted, { state, cloud }: World): Part[] {
  const [before, stored] = [cloud.objects.get(object), trackedAt(state, address, object)];
  if (!before || !now) return [];
  return partsOf(before.value, now.value).map((part) => {
    const isSensitive = deepMarks(stored?.value.get(String(part.path[0])) ?? NULL) !== 0;
    return isSensitive ? { ...part, before: mark(part.before, SENSITIVE), after: mark(part.after, SENSITIVE) } : part;
  });
}

const valueOfOutput = ({ value, sensitive }: TrackedOutput): Value => (sensitive ? mark(value, SENSITIVE) : value);

function changedParts(event: Event, before: World): Part[] {
  switch (event.type) {
    case "change-planned":
      return plannedParts(event, before);
    case "resource-updated":
    case "resource-refreshed": {
      const { address, object, value } = event.resource;
      return partsOf(trackedAt(before.state, address, object)?.value ?? value, value);
    }
    case "cloud-drifted":
    case "cloud-reacted":
      return cloudParts(event, before);
    case "output-set": {
      const earlier = before.state.outputs.get(event.output.name) ?? event.output;
      return partsOf(valueOfOutput(earlier), valueOfOutput(event.output), ["value"]);
    }
    default:
      return [];
  }
}

function pathText([name, ...steps]: ValuePath): string {
  const stepText = (step: string | number): string =>
    typeof step === "number" ? `[${step}]` : /^[a-z_]\w*$/i.test(step) ? `.${step}` : `[${quote(step)}]`;
  return printable(`${name}${steps.map(stepText).join("")}`);
}

/** What an event changes, or plans to change, in a value that the world before it holds. */
export function differencesOf(event: Event, world: World, secrets: Secrets): Difference[] | undefined {
  const differences = changedParts(event, world).map(({ path, before, after, forces }) => ({
    path: pathText(path),
    before: shownBeside(before, after, secrets, IN_FULL),
    after: shownBeside(after, before, secrets, IN_FULL),
    forces,
  }));
  return differences.length > 0 ? differences : undefined;
}
