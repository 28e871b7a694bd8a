import type { Json } from "@tfsim/core/values/json.js";
import { WORDS } from "@tfsim/providers/forms/sample.js";
import { type ByName, entryOf } from "@tfsim/providers/knowledge/model.js";
import { type Inputs, isList, isOff, isRecord, repeatsIn, without } from "../inputs/data.js";
import { elementPart, fieldPart, type InputPart, invent } from "../inputs/invent.js";
import { mutate, sibling } from "../inputs/mutate.js";
import type { InputSpace } from "../inputs/space.js";
import type { Random } from "../random.js";
import type { Demand } from "./demands.js";

const MOST_ELEMENTS = 24;
const MOST_CHARACTERS = 4096;
const TRIES = 8;

/** Changes a value as little as a demand allows. What it must add comes from an example if there is one. */
class Fitter {
  constructor(private readonly random: Random) {}

  /** A text that is demanded of some element goes to one alone, which is the one that `isChosen`. */
  fitted(demand: Demand, current: Json | undefined, part: InputPart, isChosen = true, shown?: Json): Json {
    const { isNull, is, isNot, size, number } = demand;
    if (isNull) return null;
    if (is === true || (is !== undefined && isChosen)) return is;
    // An empty string or a negative number is passed only to a module that names one.
    const named = [...(part.usage?.literals ?? []), demand.place.fallback];
    const takesNegative = named.some((literal) => typeof literal === "number" && literal < 0);
    if (number !== undefined) return takesNegative ? number : Math.max(0, number);
    if (isNot.includes(true) && size === undefined) return false;
    const isLacking = current === undefined || current === null || (size !== undefined && size > 0 && isOff(current));
    const value = isLacking ? (shown ?? invent(part, this.random)) : current;
    if (isList(value)) return this.#list(demand, value, part, isChosen);
    if (isRecord(value) || demand.has.size > 0)
      return this.#record(demand, isRecord(value) ? value : {}, part, isChosen);
    if (size === 0 && !named.includes("") && !part.usage?.names.has("length")) return value;
    return typeof value === "string" ? this.#text(demand, value, part, isLacking) : value;
  }

  #text({ isNot, size }: Demand, given: string, part: InputPart, isNew: boolean): string {
    let text = given;
    for (let tries = 0; tries < TRIES && isNot.includes(text); tries++) text = String(mutate(text, part, this.random));
    const isSettled = size === undefined || (size > 0 && (text !== given || (isNew && size === 1)));
    return isSettled ? text : text.slice(0, size).padEnd(Math.min(size, MOST_CHARACTERS), "x");
  }

  #list(demand: Demand, given: readonly Json[], part: InputPart, isChosen: boolean): Json {
    const items = this.#grown(given.slice(0, demand.size), demand.size, elementPart(part));
    return items.map((item, index) => {
      const element = elementPart(part, index);
      const own = demand.parts.filter(({ place }) => place.step === index);
      const changed = this.#asSomeElement(demand, item, index, items.length, element, isChosen);
      return own.reduce((value, inner) => this.fitted(inner, value, element, isChosen), changed);
    });
  }

  #record(demand: Demand, given: ByName<Json>, part: InputPart, isChosen: boolean): Json {
    const { has, size, parts } = demand;
    const isObject = typeof part.type !== "string" && part.type.kind === "object";
    const wanted = [...has.keys()].filter((key) => has.get(key));
    const others = Object.keys(given).filter((key) => !has.has(key));
    // With no type to say that it is a map, its keys may all be needed.
    const room = size === undefined || (part.type === "dynamic" && size > 0) ? others.length : size - wanted.length;
    const keys = [...wanted, ...others.slice(0, Math.max(0, room))];
    const values = keys.map(
      (key) => entryOf(given, key) ?? (isObject ? null : invent(fieldPart(part, key), this.random)),
    );
    const grown = this.#grown(values, size, elementPart(part));
    const unused = WORDS.filter((word) => !keys.includes(word) && !has.has(word));
    let record: ByName<Json> = Object.fromEntries(
      grown.map((value, index) => {
        const key = keys[index] ?? unused[index - keys.length] ?? `key${index}`;
        return [key, this.#asSomeElement(demand, value, index, grown.length, fieldPart(part, key), isChosen)];
      }),
    );
    for (const inner of parts) {
      const { step, fallback } = inner.place;
      if (step === undefined || !(isObject || Object.hasOwn(record, step))) continue;
      const name = String(step);
      const value = this.fitted(inner, entryOf(record, name) ?? fallback, fieldPart(part, name), isChosen);
      record = value === fallback ? without(record, [name]) : { ...record, [name]: value };
    }
    return record;
  }

  /** Every element meets all that is asked of some element. Where those demands clash, each gets an element of its own. */
  #asSomeElement(
    { parts }: Demand,
    item: Json,
    index: number,
    count: number,
    part: InputPart,
    isChosen: boolean,
  ): Json {
    const demands = parts.filter(({ place }) => place.step === undefined);
    const isOwn = (demand: Demand): boolean => demands.indexOf(demand) % count === index;
    return [...demands.filter((demand) => !isOwn(demand)), ...demands.filter(isOwn)].reduce(
      (value, demand) => this.fitted(demand, value, part, isChosen && isOwn(demand)),
      item,
    );
  }

  #grown(given: readonly Json[], size: number | undefined, part: InputPart): readonly Json[] {
    let items = given;
    while (items.length < Math.min(size ?? 0, MOST_ELEMENTS)) {
      const longer = Array.from({ length: TRIES }, () => [...items, sibling(items, part, this.random)]);
      items = longer.find((next) => repeatsIn(next) === repeatsIn(items)) ?? (longer[0] as Json[]);
    }
    return items;
  }
}

/** The start, changed to meet the demands. Nothing if the model does not allow that. */
export function fitted(
  start: Inputs,
  demands: readonly Demand[],
  space: InputSpace,
  random: Random,
): Inputs | undefined {
  const fitter = new Fitter(random);
  let inputs = start;
  for (const demand of demands) {
    const name = demand.place.variable;
    const shown = random.pick((space.allowed(name) ?? space.shown(name)).filter((value) => !isOff(value)));
    const value = fitter.fitted(demand, space.valueOf(inputs, name), space.partOf(name), true, shown);
    if (!space.permits(name, value)) return undefined;
    inputs = space.with(inputs, name, value);
  }
  return inputs;
}
