// The parts within a variable, which small edits of its value seldom reach.

import type { Json } from "@tfsim/core/values/json.js";
import { WORDS } from "@tfsim/providers/forms/sample.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import type { Random } from "../random.js";
import { isList, isOff, isRecord } from "./data.js";
import { elementPart, fieldPart, type InputPart, invent, typeOfPart } from "./invent.js";
import { sibling } from "./mutate.js";

/** A part of a variable, whether or not a value has it. */
export interface DeepPart {
  readonly part: InputPart;
  /** The type does not ask for it. */
  readonly isOptional: boolean;
  /** The variable's value with this part edited, in the first element of each collection on the way. */
  edited(whole: Json | undefined, edit: (current: Json | undefined) => Json, random: Random): Json;
}

export const placeOf = (part: InputPart): DeepPart => ({
  part,
  isOptional: true,
  edited: (whole, edit) => edit(whole),
});

function placeWithin(
  outer: DeepPart,
  part: InputPart,
  isOptional: boolean,
  keyIn: (container: Json) => string | number,
): DeepPart {
  return {
    part,
    isOptional,
    edited: (whole, edit, random) =>
      outer.edited(
        whole,
        (current) => {
          const container = typeof current === "object" && !isOff(current) ? current : invent(outer.part, random);
          const key = keyIn(container);
          if (isList(container)) return container.toSpliced(0, 1, edit(container[0]));
          return isRecord(container) ? { ...container, [key]: edit(entryOf(container, `${key}`)) } : container;
        },
        random,
      ),
  };
}

/** The attributes that an object declares, the keys that the module reads, or the element of a collection. */
export function placesIn(place: DeepPart): DeepPart[] {
  const type = typeOfPart(place.part);
  if (typeof type === "string" || type.kind === "tuple") return [];
  const part = { ...place.part, type };
  const names = type.kind === "object" ? type.attributes : type.kind === "map" ? part.usage?.fields : undefined;
  const isOptional = (name: string): boolean => type.kind !== "object" || type.optional?.has(name) === true;
  if (names?.size)
    return [...names.keys()].map((name) => placeWithin(place, fieldPart(part, name), isOptional(name), () => name));
  const firstKey = (container: Json): string => Object.keys(container ?? {})[0] ?? (WORDS[0] as string);
  return type.kind === "object" ? [] : [placeWithin(place, elementPart(part), false, firstKey)];
}

/** It has no type, and the module neither looks into it nor gives it to anything that has one. */
export function isOpaque({ type, usage, names, demanded }: InputPart): boolean {
  const isLookedInto = !usage || usage.fields.size > 0 || usage.element !== undefined || usage.allFeeds().length > 0;
  return type === "dynamic" && !isLookedInto && !demanded(usage) && !names.some((it) => /(?:tags|labels)$/.test(it));
}

/** What `any` is chosen for: parts of several types, which no map could hold. */
export const MIXED_DOCUMENT: Json = { alpha: "bravo", charlie: { delta: ["echo"] } };

/**
 * A typed collection of two elements that set different keys of one `any`, and only keys of one type. Terraform then
 * makes a map of each, where it would otherwise keep objects.
 */
export function unevenPairs({ part }: DeepPart, random: Random): Json[] {
  if (typeof part.type === "string" || part.type.kind === "object" || part.type.kind === "tuple") return [];
  const isMap = part.type.kind === "map";
  const element = placeOf(elementPart(part));
  const open = (element.part.type === "dynamic" ? [element] : placesIn(element)).filter(
    (it) => it.part.type === "dynamic",
  );
  return open.flatMap((place) => {
    const fields = [...(place.part.usage?.fields.keys() ?? [])].map((name) => ({
      name,
      ...fieldPart(place.part, name),
    }));
    return ["number", "bool", "string"].flatMap((type) => {
      const alike = fields.filter((field) => typeOfPart(field) === type).slice(0, 2);
      if (alike.length < 2) return [];
      const first = invent(element.part, random);
      const pair = [first, sibling([first], element.part, random)].map((item, at) => {
        const field = alike[at] as (typeof alike)[number];
        return place.edited(item, () => ({ [field.name]: invent(field, random) }), random);
      });
      return [isMap ? Object.fromEntries(pair.map((item, at) => [WORDS[at], item])) : pair];
    });
  });
}
