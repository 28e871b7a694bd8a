import { cached, remembering } from "@tfsim/core/cached.js";
import { type Constant, EACH, Usage } from "@tfsim/core/flow/usage.js";
import { isObject, type Json } from "@tfsim/core/values/json.js";
import { listType, type Type } from "@tfsim/core/values/type.js";
import { singular, templatesByName } from "../forms/by-name.js";
import { formsOf } from "../forms/clouds.js";
import { textMatching } from "../forms/matching.js";
import { type InventedFor, plausible } from "../generic/plausible.js";
import { compileJson, type Sources } from "../generic/template.js";
import { templateByUse } from "../infer/conclude.js";
import { TypeUsage } from "../infer/type-usage.js";
import type { ByName } from "../knowledge/model.js";
import { type Matcher, matcherOf } from "../validation/matcher.js";
import { candidatesOf, type RootInputs } from "./candidates.js";
import { granted } from "./grant.js";
import type { Wish } from "./wishes.js";

/** In one answer. A condition or an index that asks for more gets no more, so that a slip in a module cannot exhaust memory. */
const MOST_ELEMENTS = 1024;

const UNUSED = new Usage();

/** One place within an answer. */
export interface AnswerPart {
  readonly usage: Usage;
  readonly name: string;
  readonly type: Type;
}

function typeWithin(type: Type, key: string): Type {
  if (typeof type === "string" || type.kind === "tuple") return "dynamic";
  return type.kind === "object" ? (type.attributes.get(key) ?? "dynamic") : type.element;
}

const plainElement = cached((list: Usage) => new Usage(list.owner, list, EACH));

const elementOf = ({ usage, name, type }: AnswerPart): AnswerPart => ({
  usage: usage.element ?? plainElement(usage),
  name: singular(name),
  type: typeWithin(type, ""),
});

const fieldOf = ({ usage, type }: AnswerPart, name: string): AnswerPart => ({
  usage: usage.fields.get(name) ?? usage.element ?? UNUSED,
  name,
  type: typeWithin(type, name),
});

const testOf = remembering((pattern): Matcher => matcherOf(pattern) ?? (() => true));

const matchOf = remembering((pattern) => textMatching(pattern, 1) ?? "");

/** Changes an invented answer as little as it takes for the module's expressions and conditions to work on it. */
export class Bender {
  #room = MOST_ELEMENTS;

  constructor(
    private readonly subject: InventedFor,
    private readonly sources: Sources,
    private readonly wishes: ReadonlyMap<Usage, readonly Wish[]>,
    private readonly inputs: RootInputs,
  ) {}

  bend(value: Json, part: AnswerPart): Json {
    const { usage } = part;
    if (usage === UNUSED) return value;
    const isRead = usage.fields.size > 0 || usage.element || usage.decoded;
    const given = value === null && isRead ? this.#invent(part) : value;
    if (typeof given === "string") return this.grant(this.#text(given, part), part);
    if (isObject(given)) return this.#table(given as ByName<Json>, part);
    if (!Array.isArray(given)) return this.grant(given, part);
    const mayBeTable = part.type === "dynamic" && !usage.hints.has("list");
    const isTable = mayBeTable && this.#sought(usage.key).some((key) => Number.isNaN(Number(key)));
    // The index may yet be a number, such as `count.index`, so the table keeps the list's elements.
    return isTable ? this.#table(Object.fromEntries(given.entries()), part) : this.#list(given, part);
  }

  /** Meets the conditions on a string, a number or a bool. */
  grant(value: Json, { usage }: AnswerPart): Json {
    const wishes = this.wishes.get(usage)?.filter(({ of }) => of === "value") ?? [];
    return wishes.reduce((sofar, { relation, to }) => granted(sofar, relation, candidatesOf(to, this.inputs)), value);
  }

  #lengthFor({ usage }: AnswerPart, length: number): number {
    const wishes = this.wishes.get(usage)?.filter(({ of }) => of === "length") ?? [];
    const wanted = wishes.reduce(
      (sofar, { relation, to }) => Number(granted(sofar, relation, candidatesOf(to, this.inputs))),
      length,
    );
    return Math.min(Math.max(Math.ceil(wanted) || 0, 0), Math.max(length, MOST_ELEMENTS));
  }

  #invent({ usage, name, type }: AnswerPart): Json {
    const { subject } = this;
    const template =
      type === "dynamic" ? templateByUse(new TypeUsage([usage]), name, subject) : plausible(name, type, subject);
    return compileJson(template)(this.sources);
  }

  #sought(usage: Usage | undefined): Constant[] {
    return [...new Set(usage?.sought.flatMap((trace) => candidatesOf(trace, this.inputs)))];
  }

  /** New elements, the nth of which has the nth value that is looked for at each of its parts. All pass the flags of a filter. */
  #soughtElements(part: AnswerPart, held: readonly Json[]): Json[] {
    const elements: Json[] = [];
    const flags: (readonly [readonly string[], boolean])[] = [];
    const visit = (usage: Usage, path: readonly string[]): void => {
      const [flag] = this.#sought(usage);
      if (typeof flag === "boolean") flags.push([path, flag]);
      const at = (element: Json): unknown =>
        path.reduce<unknown>((whole, key) => (isObject(whole) ? whole[key] : null), element);
      const lacking = this.#sought(usage).filter((value) => !held.some((element) => at(element) === value));
      for (const [index, value] of lacking.entries()) {
        elements[index] = withPart(elements[index] ?? this.bend(this.#invent(part), part), path, value);
      }
      for (const [key, field] of usage.fields) visit(field, [...path, key]);
    };
    visit(part.usage, []);
    return elements.map((element) => flags.reduce((sofar, [path, flag]) => withPart(sofar, path, flag), element));
  }

  #list(items: readonly Json[], part: AnswerPart): Json {
    const element = elementOf(part);
    const sought = this.#soughtElements(element, items).map((item) => this.#grantedWithin(item, element));
    const usual = part.usage.names.has("one") ? 1 : items.length + sought.length;
    const length = Math.min(this.#lengthFor(part, Math.max(usual, part.usage.length)), usual + this.#room);
    this.#room -= Math.max(length - usual, 0);
    const others = Array.from({ length: Math.max(length - sought.length, 0) }, (_, at) =>
      this.bend(items[at] ?? this.#invent(element), element),
    );
    return [...others, ...sought].slice(0, length);
  }

  /** A condition on every element also holds for those that were added. */
  #grantedWithin(value: Json, part: AnswerPart): Json {
    if (!isObject(value)) return this.grant(value, part);
    const entries = Object.entries(value as ByName<Json>);
    return Object.fromEntries(entries.map(([key, item]) => [key, this.#grantedWithin(item, fieldOf(part, key))]));
  }

  #table(table: ByName<Json>, part: AnswerPart): Json {
    const { usage, type } = part;
    const entries = new Map(Object.entries(table));
    if (typeof type === "string" || type.kind === "map") {
      const read = [...usage.fields].flatMap(([key, { isRead }]) => (isRead ? key : []));
      for (const key of [...read, ...this.#sought(usage.key).map(String)]) {
        if (entries.has(key)) continue;
        entries.set(key, this.#invent(usage.fields.has(key) ? fieldOf(part, key) : elementOf(part)));
      }
      const length = this.#lengthFor(part, entries.size);
      for (let at = 0; entries.size < length; at++) entries.set(`key-${at}`, this.#invent(elementOf(part)));
    }
    return Object.fromEntries([...entries].map(([key, item]) => [key, this.bend(item, fieldOf(part, key))]));
  }

  #text(text: string, part: AnswerPart): string {
    const { decoded, patterns } = part.usage;
    if (decoded) {
      const inner = { usage: decoded, name: part.name, type: "dynamic" } as const;
      return JSON.stringify(this.bend(this.#invent(inner), inner));
    }
    let formed = this.#formByUse(part) ?? text;
    for (const [separator, usage] of part.usage.pieces ?? []) {
      const list = { usage, name: part.name, type: listType("string") };
      formed = (this.#list(formed.split(separator), list) as string[]).join(separator);
    }
    const [pattern] = patterns;
    const isMatched = pattern === undefined || [...patterns].some((each) => testOf(each)(formed));
    const matched = isMatched ? formed : matchOf(pattern) || formed;
    const length = this.#lengthFor(part, matched.length);
    return matched.padEnd(length, "x").slice(0, length);
  }

  /** Text whose own name tells nothing takes the form of the arguments and functions that it is given to. */
  #formByUse({ usage, name }: AnswerPart): string | undefined {
    const cloud = formsOf(usage.allFeeds()[0]?.declaration.resource.type ?? this.subject.type);
    const names = [...usage.names, ...((usage.step === EACH && usage.parent?.names) || [])];
    const isTelling = (): boolean => templatesByName(cloud, { names: [name], role: "computed" }).length > 0;
    if (names.length === 0 || isTelling()) return undefined;
    const [template] = templatesByName(cloud, { names, role: "given" });
    const place: Sources["place"] = () => cloud.placeOf(new Map(), this.sources.request.settings);
    return template && String(compileJson(template)({ ...this.sources, place }));
  }
}

function withPart(whole: Json, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  if (!isObject(whole)) return whole;
  const table = whole as ByName<Json>;
  return { ...table, [key]: withPart(table[key] ?? null, rest, value) };
}
