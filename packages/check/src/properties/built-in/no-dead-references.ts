// Not checked: ids made of arguments, such as a bucket's name, since the same text may be anywhere by right.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import { eventsOf, isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import { about, type Complaint, type Property } from "../property.js";

/** Shorter text turns up by chance. */
const SHORTEST_ID = 8;

function idOf(value: Mapping): string | undefined {
  const id = unmark(value.get("id") ?? "");
  return typeof id === "string" && id.length >= SHORTEST_ID ? id : undefined;
}

/** The texts of the arguments in a block, or in each of a collection of blocks, at any depth. */
function argumentTexts(marked: Value, schema: BlockSchema): string[] {
  const value = unmark(marked);
  if (!(value instanceof Mapping)) return elementsOf(value).flatMap((block) => argumentTexts(block, schema));
  const own = [...schema.attributes].flatMap(([name, { optional, required }]) => {
    const text = unmark(value.get(name) ?? "");
    return name !== "id" && (optional || required) && typeof text === "string" ? text : [];
  });
  return [...own, ...[...schema.blocks].flatMap(([name, { block }]) => argumentTexts(value.get(name) ?? "", block))];
}

/** The id is an argument, or several in a row, as in `namespace/name`. */
function wasChosen(id: string, { address, value }: TrackedObject, history: readonly PlayedStep[]): boolean {
  const type = history.flatMap(({ version }) => version.managedAt(address) ?? []).at(-1);
  const texts = type ? argumentTexts(value, type.schema) : [];
  return texts.includes(id) || id.split(/[/:,|]/).every((part) => texts.includes(part));
}

/** Nothing says how an unknown type gets its ids, so an object that is made again as it was may have the same. */
function mayHaveReturned({ address, value }: TrackedObject, { version, outcome }: PlayedStep): boolean {
  const successor = outcome.world.state.resources.get(address)?.value;
  if (!successor || !version.managedAt(address)?.guesses.schema) return false;
  const declaration = version.flow.sites.declarationOf(address);
  return value
    .entries()
    .every(
      ([name, was]) =>
        !version.flow.writes(declaration, name) || toJsonText(was) === toJsonText(successor.get(name) ?? ""),
    );
}

function livingIds({ outcome: { world } }: PlayedStep): string[] {
  return [...world.cloud.objects.values(), ...world.state.resources.values()].flatMap(({ value }) => idOf(value) ?? []);
}

/** An id that is built from a name may be part of a living one: `queue/jobs` of `queue/jobs-2`. */
function mentions(text: string, id: string, living: readonly string[]): boolean {
  if (!text.includes(id)) return false;
  const longer = living.filter((other) => other.includes(id));
  return longer.reduce((rest, other) => rest.replaceAll(other, " "), text).includes(id);
}

/** The objects that were once in state and are gone, by an id that nothing alive has. */
function deadObjects(history: readonly PlayedStep[]): Map<string, TrackedObject> {
  const dead = new Map<string, TrackedObject>();
  const last = history.at(-1) as PlayedStep;
  const { world } = last.outcome;
  for (const { outcome } of history) {
    for (const tracked of [...outcome.before.state.resources.values(), ...outcome.before.state.deposed.values()]) {
      const alive = world.cloud.objects.has(tracked.object) || world.state.resources.get(tracked.address) === tracked;
      const id = alive ? undefined : idOf(tracked.value);
      if (id !== undefined) dead.set(id, tracked);
    }
  }
  if (dead.size === 0) return dead;
  for (const id of livingIds(last)) dead.delete(id);
  for (const [id, tracked] of dead)
    if (wasChosen(id, tracked, history) || mayHaveReturned(tracked, last)) dead.delete(id);
  return dead;
}

const WORD = /[a-z0-9]+/gi;

/** A text is searched only for the ids whose rarest word it has, since a large stack may have lost thousands. */
function finderOf(
  dead: readonly (readonly [string, TrackedObject])[],
  living: readonly string[],
): (text: string) => TrackedObject | undefined {
  const counts = new Map<string, number>();
  for (const word of dead.flatMap(([id]) => id.match(WORD) ?? [])) counts.set(word, (counts.get(word) ?? 0) + 1);
  const byWord = new Map<string, (typeof dead)[number][]>();
  for (const entry of dead) {
    const [rarest = ""] = (entry[0].match(WORD) ?? []).toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
    append(byWord, rarest, entry);
  }
  return (text) =>
    (text.match(WORD) ?? []).flatMap((word) => byWord.get(word) ?? []).find(([id]) => mentions(text, id, living))?.[1];
}

/** An id that ends in the object's name, as Azure's and Google's do, is rightly built again by whoever uses that name. */
function isBuiltFromName({ value }: TrackedObject): boolean {
  const last = idOf(value)?.split(/[/:]/).at(-1);
  return value
    .entries()
    .some(([name, part]) => /(?:^|_)(?:name|id)$/.test(name) && name !== "id" && unmark(part) === last);
}

function hasDependedOn(address: string, gone: TrackedObject, history: readonly PlayedStep[]): boolean {
  const block = withoutKeys(gone.address);
  return history.some(({ outcome }) => outcome.world.state.resources.get(address)?.dependencies.includes(block));
}

function isIgnored({ version }: PlayedStep, address: string, name: string): boolean {
  const ignored = version.flow.sites.declarationOf(address)?.resource.ignoreChanges ?? [];
  return ignored === "all" || ignored.some(([first]) => first === name);
}

/** A computed attribute or block that the configuration has stopped setting keeps its value, until the provider says. */
function isConfigured({ version }: PlayedStep, address: string, name: string): boolean {
  const attribute = version.managedAt(address)?.schema.attributes.get(name);
  return attribute !== undefined && !attribute.computed;
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  if (!isFullApply(played)) return [];
  const dead = [...deadObjects(history)];
  if (dead.length === 0) return [];
  const living = livingIds(played);
  const deadIn = finderOf(dead, living);
  const complaints: Complaint[] = [];
  const inspect = (address: string, part: string, value: Value, isFrozen: boolean): void => {
    const gone = deadIn(toJsonText(value));
    if (!gone || (isBuiltFromName(gone) && !(isFrozen && hasDependedOn(address, gone, history)))) return;
    // The id of a `time_sleep` is a time, which others may have by chance.
    const isResource = played.outcome.world.state.resources.has(address);
    if (gone.stateOnly && isResource && !hasDependedOn(address, gone, history)) return;
    complaints.push({
      ...about(property, played, address),
      summary: `${withoutKeys(address)} holds the id of a deleted object`,
      detail: `Its ${part} names the ${gone.address} that was deleted.`,
    });
  };

  let isHeld = false;
  const { resources, outputs } = played.outcome.world.state;
  // Dependencies are transitive, so an object has fewer than those that depend on it.
  const upstreamFirst = [...resources.values()].sort(
    (a, b) => a.dependencies.length - b.dependencies.length || a.object - b.object,
  );
  for (const { address, value } of upstreamFirst) {
    if (!deadIn(toJsonText(value))) continue;
    isHeld = true;
    for (const [name, attribute] of value.entries()) {
      const isFrozen = isIgnored(played, address, name);
      if (isFrozen || isConfigured(played, address, name)) inspect(address, name, attribute, isFrozen);
    }
  }
  const tracked = new Map(resources.valueSeq().map(({ object, address }) => [object, address] as const));
  for (const { event } of eventsOf(history, "provisioner-ran")) {
    const address = tracked.get(event.object);
    if (address && event.when === "create") inspect(address, "create command", event.command ?? "", true);
  }
  // Later holders, and outputs, mostly have the id from the first.
  if (isHeld || complaints.length > 0) return complaints.slice(0, 1);
  for (const { name, value } of outputs.valueSeq().sortBy(({ name }) => name))
    inspect(`output.${name}`, "value", value, false);
  return complaints;
}

export const property: Property = {
  name: "no-dead-references",
  promise: "After a successful apply, nothing holds the id of a deleted object.",
  severity: "error",
  judge,
  advice: () => "Let the id reach its holder: take it out of ignore_changes, or put it in triggers_replace.",
};
