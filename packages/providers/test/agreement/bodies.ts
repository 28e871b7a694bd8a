// Random resource bodies. Each starts as the pack's rules would have it, and is then altered without regard to them.
import { isSingle } from "@tfsim/core/values/schema.js";
import { Draws } from "@tfsim/providers/generic/draws.js";
import { textsFor } from "@tfsim/providers/learn/samples.js";
import { PLAIN_UNKNOWN } from "@tfsim/providers/plugin/msgpack.js";
import { blockAround } from "@tfsim/providers/validation/validation-model.js";

const UNKNOWN = "(unknown)";
const WORDS = ["alpha", "web", "prod01", "billing", "main"];
const TEXTS = [
  ...["", "", " ", "x", "My App", "my-app", "my_app", "MyApp", "app.example.com", "9lives", "app-", "a--b", "café"],
  ...["*", "true", "42", "10.2.0.0/24", "10.2.0.7", "team/app", "ops@example.com", "https://example.com/a", "{}"],
  ...["arn:aws:s3:::logs", "projects/p/global/networks/n", "5f0c1b9e-7d53-4c57-9a41-0e6f2f3b8a11", "30s", "none"],
];
const NUMBERS = [-5, -1, 0, 1, 2, 7, 30, 100, 443, 3600, 70_000, 2_000_000];

/** Blocks and nested attributes alike, as `{ name, required, type | inner, nesting, least, most }`. */
function partsOf({ attributes, blocks = new Map() }, path) {
  const own = [...attributes]
    .filter(([name, { required, optional }]) => required || (optional && (path || name !== "id")))
    .map(([name, { required, type, nested }]) => ({ name, required, type, inner: nested, nesting: nested?.nesting }));
  const nested = [...blocks].map(([name, { block, nesting, minItems = 0, maxItems }]) => ({
    name,
    required: minItems > 0,
    inner: block,
    nesting,
    least: minItems,
    most: maxItems,
  }));
  return [...own, ...nested.filter(({ name }) => name !== "timeouts")].map((part) => ({
    ...part,
    path: path ? `${path}.${part.name}` : part.name,
  }));
}

export class BodyMaker {
  #places = [];

  constructor(seed) {
    this.draws = new Draws(seed, 0);
  }

  pick = (choices) => choices[this.draws.below(choices.length)];
  #chance = (percent) => this.draws.below(100) < percent;

  /** What is left out is unset. */
  body(schema, validation = {}) {
    this.#places = [];
    const body = this.#block(schema, "", validation);
    for (let left = this.pick([0, 1, 1, 2]); left > 0; left--) this.#alter(validation);
    return body;
  }

  #block(schema, path, validation) {
    const parts = partsOf(schema, path);
    const share = Math.min(40, 400 / parts.length) / (path.split(".").length > 2 ? 2 : 1);
    const chosen = new Set(parts.filter((part) => part.required || this.#chance(share)).map((part) => part.path));
    const { at_least_one = [], at_most_one = [], requires = {} } = validation;
    const here = (group) => blockAround(group).join(".") === path;
    for (const group of at_least_one.filter(here))
      if (!group.some((one) => chosen.has(one))) chosen.add(this.pick(group));
    for (const group of at_most_one.filter(here)) {
      for (const extra of group.filter((one) => chosen.has(one)).slice(1)) chosen.delete(extra);
    }
    for (const one of chosen) for (const other of requires[one] ?? []) chosen.add(other);
    const block = {};
    for (const part of parts) {
      if (chosen.has(part.path)) block[part.name] = this.#part(part, validation);
      this.#places.push({ block, part });
    }
    return block;
  }

  #part({ path, type, inner, nesting, least = 0, most }, validation) {
    const rule = validation.values?.[path] ?? {};
    if (!inner) return this.#value(type, path, validation);
    const one = () => this.#block(inner, path, validation);
    if (isSingle(nesting)) return one();
    if (nesting === "map") return { first: one() };
    const isTwice = (rule.max_items ?? most) !== 1 && this.#chance(15);
    return Array.from({ length: Math.max(least, rule.min_items ?? 0, isTwice ? 2 : 1) }, one);
  }

  #value(type, path, validation) {
    const rule = validation.values?.[path] ?? {};
    if (type === "dynamic") return UNKNOWN;
    if (type === "bool") return this.#chance(50);
    if (rule.one_of && typeof type === "string") return this.pick(rule.one_of);
    if (type === "number") {
      return this.pick([rule.sample ?? 1, ...NUMBERS.filter((n) => n >= (rule.min ?? 1) && n <= (rule.max ?? 100))]);
    }
    if (type === "string") return rule.sample ?? textsFor("", path.split(".").at(-1))[0] ?? this.pick(WORDS);
    if (type.kind === "tuple") return type.elements.map((element) => this.#value(element, path, validation));
    if (type.kind === "object") {
      const attributes = new Map([...type.attributes].map(([key, inner]) => [key, { type: inner, optional: true }]));
      return { ...wireBody({ attributes }, {}), ...this.#block({ attributes }, path, validation) };
    }
    if (type.kind === "map") return { team: this.#value(type.element, path, validation) };
    return Array.from({ length: rule.min_items ?? 1 }, () => this.#value(type.element, path, validation));
  }

  #alter(validation) {
    const isSet = this.#chance(70);
    const { block, part } = this.pick(this.#places.filter((at) => at.part.name in at.block === isSet)) ?? {};
    if (!part) return;
    const { name, required, inner, most } = part;
    if (!isSet) block[name] = this.#part(part, validation);
    else if (!required && this.#chance(25)) delete block[name];
    else if (!inner) block[name] = this.#chance(8) ? UNKNOWN : this.#altered(block[name]);
    else if (Array.isArray(block[name]) && block[name].length < (most || 3)) {
      block[name].push(this.#block(inner, part.path, validation));
    }
  }

  #altered(value) {
    if (value === UNKNOWN || value === null) return value;
    if (typeof value === "boolean") return !value;
    if (typeof value === "number") return this.pick([...NUMBERS, value + 1, value - 1]);
    if (Array.isArray(value)) return this.#chance(30) ? [] : value.map((element) => this.#altered(element));
    if (typeof value === "object") {
      const key = this.pick(Object.keys(value));
      return key === undefined ? value : { ...value, [key]: this.#altered(value[key]) };
    }
    const edits = [value.toUpperCase(), value.toLowerCase(), `${value}-eu`, `${value}_2`, value.slice(0, -1)];
    return this.pick(this.#chance(60) ? TEXTS : [...edits, value.padEnd(this.pick([30, 70, 300]), "z")]);
  }
}

function wireValue(value) {
  if (Array.isArray(value)) return value.map(wireValue);
  if (typeof value !== "object" || value === null) return value === UNKNOWN ? PLAIN_UNKNOWN : value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, wireValue(inner)]));
}

function wireBlocks(schema, nesting, value) {
  if (isSingle(nesting)) return wireBody(schema, value);
  if (nesting === "map")
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, wireBody(schema, one)]));
  return value.map((one) => wireBody(schema, one));
}

/** A body as Terraform sends it to a provider. */
export function wireBody({ attributes, blocks = new Map() }, body) {
  const own = [...attributes].map(([name, { nested }]) => {
    if (!(name in body)) return [name, null];
    return [name, nested ? wireBlocks(nested, nested.nesting, body[name]) : wireValue(body[name])];
  });
  const inner = [...blocks].map(([name, { block, nesting }]) => [
    name,
    nesting === "single" && !(name in body) ? null : wireBlocks(block, nesting, body[name] ?? []),
  ]);
  return Object.fromEntries([...own, ...inner]);
}
