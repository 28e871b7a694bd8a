import { remembering } from "@tfsim/core/cached.js";
import { fromPlain, toJsonText } from "@tfsim/core/values/json.js";
import { Unknown, type Value } from "@tfsim/core/values/value.js";
import { placeOf } from "../forms/clouds.js";
import { parsedJson } from "../generic/equivalence.js";
import { BRACED, ownedPath } from "../knowledge/mentions.js";
import { fitsPattern } from "../knowledge/name-pattern.js";
import type { DerivedTerm, NamePattern, Term } from "../knowledge/rule-language.js";
import type { ScopePart } from "../knowledge/rule-models.js";
import { textOf } from "./directory.js";
import type { Situation } from "./situation.js";
import { flattened, stepsOf, stringsFitting, wholeValuesAt } from "./value-paths.js";

type Reader = (situation: Situation) => readonly Value[];

const NOT_YET = new Unknown("string");

export const isUndecided = (value: Value): boolean => value instanceof Unknown;

export const expressionOf: (source: string) => RegExp = remembering((source) => new RegExp(source));

/** Every way to choose one from each list. */
export function choices<T>(lists: readonly (readonly T[])[]): T[][] {
  return lists.reduce<T[][]>((chosen, list) => chosen.flatMap((start) => list.map((next) => [...start, next])), [[]]);
}

function pathReader(text: string): Reader {
  const { owner, path } = ownedPath(text);
  if (owner === "place") {
    const part = path as ScopePart;
    return ({ type, value, settings, links }) =>
      flattened(links.place?.[part] ?? placeOf(type, value, settings)[part] ?? "");
  }
  if (owner === "other") {
    const read = pathReader(path);
    return ({ other }) => (other ? read(other) : []);
  }
  const key = owner === "self" ? "value" : owner === "prior" ? owner : "settings";
  const steps = stepsOf(path);
  return (situation) => {
    const from = situation[key];
    if (!from) return [];
    return path.includes("*")
      ? stringsFitting(from, situation.layout, path)
      : wholeValuesAt(from, steps).flatMap(flattened);
  };
}

const readerOf: (term: string) => Reader = remembering((term): Reader => {
  const parts = term.split(BRACED);
  if (parts.length === 1) {
    const readers = term.split("|").map(pathReader);
    return (situation) => readers.flatMap((read) => read(situation));
  }
  return (situation) => {
    const lists = parts.map((part, at) => (at % 2 === 0 ? [part] : readerOf(part)(situation)));
    return choices(lists).map((chosen) => (chosen.some(isUndecided) ? NOT_YET : chosen.map(textOf).join("")));
  };
});

function argumentsText(names: NamePattern, { value, layout }: Situation): Value {
  const given = (layout?.fields ?? []).flatMap(({ name, configurable }) => {
    const text = configurable && name !== "id" && fitsPattern(names, name) ? value.get(name) : undefined;
    return typeof text === "string" && text !== "" ? `${name}:${text}` : [];
  });
  return given.join(" ");
}

function ancestorsOf(text: string): string[] {
  const found: string[] = [];
  for (let end = text.lastIndexOf("/"); end > 0; end = text.lastIndexOf("/", end - 1)) found.push(text.slice(0, end));
  return found;
}

function reshaped(given: string, { match, replace, ancestors, case: letters, json }: DerivedTerm): string[] {
  const matched = match === undefined ? [given] : expressionOf(match).exec(given);
  if (!matched) return [];
  let text = matched.slice(1).find((group) => group !== undefined) ?? given;
  if (replace) text = text.replace(new RegExp(expressionOf(replace[0]), "g"), replace[1]);
  if (letters) text = letters === "lower" ? text.toLowerCase() : text.toUpperCase();
  const parsed = json ? parsedJson(text) : undefined;
  if (parsed !== undefined) text = toJsonText(fromPlain(parsed));
  return (ancestors ? ancestorsOf(text) : [text]).filter(Boolean);
}

function derived(term: DerivedTerm, situation: Situation): readonly Value[] {
  let values =
    term.of === undefined
      ? flattened(term.arguments === undefined ? fromPlain(term.value) : argumentsText(term.arguments, situation))
      : valuesOf(term.of, situation);
  if (values.length === 0 && term.else !== undefined) values = valuesOf(term.else, situation);
  return values.flatMap((value): Value[] => (typeof value === "string" ? reshaped(value, term) : [value]));
}

const isExclusion = (term: Term): boolean => typeof term === "string" && term.startsWith("!");

/** What a term gives. An unknown stands for any number of values. */
export function valuesOf(term: Term, situation: Situation): readonly Value[] {
  if (typeof term === "string") return readerOf(term)(situation);
  if (!("length" in term)) return derived(term, situation);
  if (!term.some(isExclusion)) return term.flatMap((part) => valuesOf(part, situation));
  const pattern = term.filter((part) => typeof part === "string");
  return stringsFitting(situation.value, situation.layout, pattern);
}

/** The keys that these terms make. The first must have a value. Nothing while any of them is unknown. */
export function keysFrom(
  prefix: string,
  terms: readonly Term[],
  situation: Situation,
  fold = false,
): string[] | undefined {
  const lists: string[][] = [];
  for (const term of terms) {
    const values = valuesOf(term, situation);
    if (values.some(isUndecided)) return undefined;
    if (values.length === 0 && lists.length === 0) return [];
    lists.push(values.length === 0 ? [""] : values.map(textOf));
  }
  const texts = lists.length === 1 ? (lists[0] as string[]) : choices(lists).map((chosen) => JSON.stringify(chosen));
  return texts.map((text) => prefix + (fold ? text.toLowerCase() : text));
}
