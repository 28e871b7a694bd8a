import { equalsUnmarked } from "@tfsim/core/values/equality.js";
import { Null, type Unmarked } from "@tfsim/core/values/value.js";
import {
  type Amount,
  anyNumber,
  anySize,
  atMost,
  below,
  between,
  eitherAmount,
  same,
  shifted,
} from "../logic/amount.js";
import { ifAffordable } from "../logic/budget.js";
import { and, choice, type Formula, ifElse, not, open, or } from "../logic/formula.js";

/** A list may be a tuple, and a map an object. A block is one instance of a resource. */
export type Kind = "bool" | "number" | "string" | "list" | "set" | "map" | "block";

/** Stands for one element of a collection, which the solver may choose, or for none. */
export interface Element {
  /** Nothing for a position that is not followed. */
  readonly key?: Symbolic | undefined;
  readonly value: Symbolic;
  readonly exists: Formula;
  /** There is no other element that it could stand for. */
  readonly isSingle?: boolean | undefined;
}

export interface Entry extends Element {
  readonly key: Symbolic;
}

/**
 * `fresh` elements can stand for every real one between them, and nothing is assumed of them yet.
 * `seen` are those that were given out before, of which something may be.
 */
export type Which = "fresh" | "seen";

/**
 * What is known of a value. Each answer must be the true one for some choice of its open atoms and its fresh elements,
 * whatever the inputs are. That is what makes a formula with no solution a proof. What is left out may be anything.
 */
export interface Facets {
  readonly kind?: Kind | undefined;
  readonly constant?: Unmarked;
  /** The names of its attributes are checked when the configuration loads. */
  readonly isDeclared?: boolean;
  /** The list that it is a position of. */
  readonly positionIn?: Symbolic;
  readonly cases?: { readonly when: Formula; readonly first: Symbolic; readonly second: Symbolic };
  isNull?(): Formula;
  isTrue?(): Formula;
  number?(): Amount;
  size?(): Amount;
  isText?(text: string): Formula;
  has?(key: Symbolic): Formula | undefined;
  at?(key: Symbolic): Symbolic | undefined;
  elements?(which: Which): readonly Element[] | undefined;
}

const MOST_ELEMENTS = 48;

export const NEVER_NULL = { isNull: (): Formula => false } as const;

export const isCollection = (kind: Kind | undefined): boolean => kind === "list" || kind === "set" || kind === "map";

let lastId = 0;

/** A value in terms of the module's inputs. Each question about it is worked out when it is first asked. */
export class Symbolic {
  readonly kind: Kind | undefined;
  readonly constant: Unmarked | undefined;
  readonly isDeclared: boolean;
  readonly #answers = new Map<string, unknown>();
  readonly #witnesses: Entry[] = [];

  /** Two values with one `id` are equal. */
  constructor(
    readonly facets: Facets = {},
    readonly id: string = `#${++lastId}`,
  ) {
    this.kind = facets.kind;
    this.constant = facets.constant;
    this.isDeclared = facets.isDeclared ?? false;
  }

  isNull(): Formula {
    return this.#once("null", this.facets.isNull, open);
  }

  /** Whether it converts to true. */
  isTrue(): Formula {
    return this.#once("true", this.facets.isTrue, open);
  }

  number(): Amount {
    return this.#once("number", this.facets.number, anyNumber);
  }

  size(): Amount {
    return this.#once("size", this.facets.size, anySize);
  }

  isFilled(): Formula {
    return below(0, this.size());
  }

  /** For a string that is not null. */
  isText(text: string): Formula {
    if (text === "") return not(this.isFilled());
    return this.#once(`text ${text}`, () => and(this.isFilled(), this.facets.isText?.(text) ?? open()), open);
  }

  /** Whether `this[key]` can be read. */
  has(key: Symbolic): Formula {
    return this.#once(`has ${key.id}`, () => overCases(key, (part) => this.has(part)) ?? this.#has(key), open);
  }

  contains(item: Symbolic): Formula {
    const exactly = (): Formula =>
      overCases(item, (part) => this.contains(part)) ??
      or(
        ...this.entries("seen").map(({ value, exists }) => value.id === item.id && exists),
        this.some(({ value }) => value.equals(item)),
      );
    return this.#once(`contains ${item.id}`, exactly, open);
  }

  at(key: Symbolic): Symbolic {
    return this.#once(`at ${key.id}`, () => this.#at(key), anything);
  }

  equals(other: Symbolic): Formula {
    if (this.id === other.id) return true;
    if (this.constant !== undefined && other.constant === undefined) return other.equals(this);
    const exactly = (): Formula => overCases(this, (part) => part.equals(other)) ?? this.#equals(other);
    return this.#once(`equals ${other.id}`, exactly, open);
  }

  entries(which: Which): readonly Entry[] {
    const elements = ifAffordable(
      () => this.facets.elements?.(which)?.filter(({ exists }) => exists !== false),
      () => undefined,
    );
    if (elements && (which === "seen" || elements.length <= MOST_ELEMENTS)) {
      const given = elements.slice(-MOST_ELEMENTS).map((element) => this.#keyed(element));
      return which === "seen" ? [...given, ...this.#witnesses] : given;
    }
    if (which === "seen") return this.#witnesses.slice(-MOST_ELEMENTS);
    const key = new Symbolic({
      ...NEVER_NULL,
      kind: this.kind === "map" ? "string" : this.kind === "list" ? "number" : undefined,
    });
    const value = this.facets.at?.(key) ?? anything();
    this.#answers.set(`at ${key.id}`, value);
    const witness = this.#keyed({ key, value, exists: this.kind === "list" ? this.has(key) : true });
    this.#witnesses.push(witness);
    return [witness];
  }

  some(test: (entry: Entry) => Formula): Formula {
    return or(...this.entries("fresh").map((entry) => and(entry.exists, test(entry))));
  }

  #once<T>(question: string, exactly: (() => T) | undefined, roughly: () => T): T {
    if (!this.#answers.has(question)) this.#answers.set(question, exactly ? ifAffordable(exactly, roughly) : roughly());
    return this.#answers.get(question) as T;
  }

  #keyed({ key, value, exists, isSingle }: Element): Entry {
    const present = isSingle ? exists : and(exists, this.isFilled());
    if (key || this.kind === "set")
      return { key: this.kind === "set" ? value : (key as Symbolic), value, exists: present, isSingle };
    const position = new Symbolic({
      ...NEVER_NULL,
      kind: "number",
      positionIn: this,
      number: () => between(0, shifted(this.size(), -1)),
    });
    return { key: position, value, exists: present, isSingle };
  }

  #has(key: Symbolic): Formula {
    const { kind, facets } = this;
    if (key.facets.positionIn === this) return this.isFilled();
    if (kind === "list") return and(atMost(0, key.number()), below(key.number(), this.size()));
    if (kind && kind !== "map" && kind !== "block") return false;
    const own = facets.has?.(key);
    if (own === true || (own !== undefined && key.constant !== undefined)) return own;
    const known = this.entries("seen").map((entry) => entry.key.id === key.id && entry.exists);
    if (own !== undefined || !facets.elements) return or(...known, own ?? and(this.isFilled(), open()));
    // A key that is no string is converted to one, and may then equal any.
    return or(
      ...known,
      this.some((entry) => (key.kind === "string" ? entry.key.equals(key) : open())),
    );
  }

  #at(key: Symbolic): Symbolic {
    const { cases } = key.facets;
    if (cases) return either(cases.when, this.at(cases.first), this.at(cases.second));
    const own = this.facets.at?.(key);
    if (own || !this.facets.elements) return own ?? anything();
    const known = this.entries("seen").filter((entry) => entry.key.id === key.id);
    const candidates = [...known, ...this.entries("fresh")];
    const isIt = (entry: Entry): Formula =>
      key.kind && key.kind === entry.key.kind ? entry.key.equals(key) : choice();
    return candidates.reduceRight(
      (rest, entry) => either(and(entry.exists, isIt(entry)), entry.value, rest),
      candidates.pop()?.value ?? anything(),
    );
  }

  #equals(other: Symbolic): Formula {
    const [left, right] = [this.constant, other.constant];
    if (right instanceof Null) return this.isNull();
    if (left !== undefined && right !== undefined) return equalsUnmarked(left, right) === true;
    const kind = this.kind ?? other.kind;
    const isSameKind =
      this.kind && other.kind ? this.kind === other.kind || this.kind === "block" || other.kind === "block" : choice();
    let isSame: Formula = open();
    if (typeof right === "string") isSame = this.isText(right);
    else if (kind === "bool") isSame = ifElse(other.isTrue(), this.isTrue(), not(this.isTrue()));
    else if (kind === "number") isSame = same(this.number(), other.number());
    else if (kind === "list" || kind === "set") isSame = and(same(this.size(), other.size()), isSame);
    return ifElse(other.isNull(), this.isNull(), and(not(this.isNull()), isSameKind, isSame));
  }
}

export const anything = (): Symbolic => new Symbolic();

function overCases({ facets: { cases } }: Symbolic, ask: (part: Symbolic) => Formula): Formula | undefined {
  return cases && ifElse(cases.when, ask(cases.first), ask(cases.second));
}

export const onlyIf = <T extends Element>(condition: Formula, elements: readonly T[]): T[] =>
  elements.map((element) => ({ ...element, exists: and(condition, element.exists) }));

/** The first value if the condition holds, and the second if not. Neither is converted. */
export function either(when: Formula, first: Symbolic, second: Symbolic): Symbolic {
  if (typeof when === "boolean" || first.id === second.id) return when === false ? second : first;
  const kinds = new Set([first, second].filter(({ constant }) => !(constant instanceof Null)).map(({ kind }) => kind));
  return new Symbolic({
    kind: kinds.size === 1 ? [...kinds][0] : undefined,
    cases: { when, first, second },
    isDeclared: first.isDeclared && second.isDeclared,
    isNull: () => ifElse(when, first.isNull(), second.isNull()),
    isTrue: () => ifElse(when, first.isTrue(), second.isTrue()),
    number: () => eitherAmount(when, first.number(), second.number()),
    size: () => eitherAmount(when, first.size(), second.size()),
    isText: (text) => ifElse(when, first.isText(text), second.isText(text)),
    has: (key) => ifElse(when, first.has(key), second.has(key)),
    at: (key) => {
      // What cannot be read has no value, so the other side alone has a say.
      if (second.has(key) === false) return first.at(key);
      return first.has(key) === false ? second.at(key) : either(when, first.at(key), second.at(key));
    },
    elements: (which) => [...onlyIf(when, first.entries(which)), ...onlyIf(not(when), second.entries(which))],
  });
}

/** One fresh entry that can stand for any of a collection's. */
export function anyEntryOf(collection: Symbolic): Entry {
  const [first, ...others] = collection.entries("fresh");
  return others.reduce((rest, entry) => {
    const when = choice();
    const exists = ifElse(when, rest.exists, entry.exists);
    return { key: either(when, rest.key, entry.key), value: either(when, rest.value, entry.value), exists };
  }, first ?? { key: anything(), value: anything(), exists: false });
}
