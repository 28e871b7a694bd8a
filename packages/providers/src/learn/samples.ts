import type { Type } from "@tfsim/core/values/type.js";
import { formsOf } from "../forms/clouds.js";
import { sampleByName } from "../forms/sample.js";
import { entryOf } from "../knowledge/model.js";
import type { Plain } from "../plugin/msgpack.js";
import type { ValidationModel, ValueRule } from "../validation/validation-model.js";
import { objectionToText } from "../validation/value-objection.js";
import type { Leaf } from "./field.js";

/** The first or the second of two different values. */
export type Side = 0 | 1;
type Pair = readonly [string, string] | readonly [number, number];

const both = (make: (n: number) => string): Pair => [make(1), make(2)];

export const SAMPLE_WORDS = ["sample1", "sample2"] as const;

function pairNamed(owner: string, name: string): Pair | undefined {
  const [first, second] = [0, 1].map((side) => sampleByName(formsOf(owner), [name], side, owner));
  return first === undefined || second === undefined ? undefined : [first, second];
}

/** Two values, or a name whose form is the one that is asked for. */
const BY_COMPLAINT: readonly (readonly [RegExp, Pair | string])[] = [
  [/\bARN\b/, "arn"],
  [/\bJSON\b/i, "json"],
  [/IPv6.*CIDR/, "ipv6_cidr"],
  [/\bCIDR\b/, "cidr"],
  [/RFC ?3339/i, "timestamp"],
  [/\bURL\b|to have a host/i, "url"],
  [/Account ID/i, "account_id"],
  [/\bIP(v4)? address|valid IP\b/i, "ip"],
  [/base64/i, "base64"],
  [/\bboolean\b/, ["false", "true"]],
  [/\bduration\b/i, ["1h", "2h"]],
  [/\bUUID\b/i, "uuid"],
];

/** The values that a validation error says it would accept. */
function pairSuggestedBy(complaint: string): Pair | undefined {
  const listed = /(?:one of|valid values)[^[\n]{0,20}\[([^\]]+)\]/i.exec(complaint)?.[1];
  if (listed) {
    const choices = listed.match(/"[^"]*"|[^\s,"]+/g)?.map((choice) => choice.replaceAll('"', "")) ?? [];
    const [first = "", second = first] = choices.filter(Boolean);
    return [first, second];
  }
  const least = /(?:in the range \(|at least \(?|between )(-?\d+)/.exec(complaint)?.[1];
  if (least === undefined) {
    const asked = BY_COMPLAINT.find(([pattern]) => pattern.test(complaint))?.[1];
    return typeof asked === "string" ? pairNamed("", asked) : asked;
  }
  if (!/length/.test(complaint)) return [Number(least), Number(least) + 1];
  return both((n) => `s${n}`.padEnd(Math.min(Number(least), 256), "x"));
}

/** The texts that an attribute's name suggests. */
export const textsFor = (owner: string, name: string): string[] =>
  pairNamed(owner, name)?.slice(0, 1).map(String) ?? [];

function pairAcceptedBy(rule: ValueRule = {}): Pair | undefined {
  const { one_of: [first, second = first] = [], sample, max = Infinity } = rule;
  if (first !== undefined) return [String(first), String(second)];
  if (typeof sample === "number") return [sample, sample + 1 > max ? sample - 1 : sample + 1];
  if (sample === undefined || (sample === "sample" && !objectionToText(rule, SAMPLE_WORDS[0]))) return undefined;
  return [sample, sample.includes("1") ? sample.replace("1", "2") : `${sample.slice(0, -1)}x`];
}

function sampleOf(owner: string, type: Type, name: string, side: Side, pair?: Pair): Plain {
  if (type === "bool") return side === 1;
  if (type === "number") return pair && Number.isFinite(Number(pair[side])) ? Number(pair[side]) : side + 1;
  if (type === "string") return String((pair ?? pairNamed(owner, name) ?? SAMPLE_WORDS)[side]);
  if (type === "dynamic") return [new TextEncoder().encode('"string"'), SAMPLE_WORDS[side]];
  if (type.kind === "tuple") return type.elements.map((element) => sampleOf(owner, element, name, side));
  if (type.kind === "object") {
    return Object.fromEntries([...type.attributes].map(([key, inner]) => [key, sampleOf(owner, inner, key, side)]));
  }
  const element = sampleOf(owner, type.element, name, side, pair);
  return type.kind === "map" ? { sample: element } : [element];
}

/** Two plausible values for each attribute of one type: those that it accepts or its name suggests, mended by complaints. */
export class Samples {
  readonly #suggested = new Map<string, Pair>();

  readonly accepts = (path: string): ValueRule | undefined => entryOf(this.validation?.values, path);

  /** `owner` is the name of the type, or of the provider. */
  constructor(
    private readonly owner: string,
    private readonly validation?: ValidationModel,
  ) {}

  of({ type, name, path }: Leaf, side: Side): Plain {
    return sampleOf(this.owner, type, name, side, this.#suggested.get(path) ?? pairAcceptedBy(this.accepts(path)));
  }

  /** Whether the complaint gave new values to try. */
  heed(path: string, complaint: string): boolean {
    const pair = pairSuggestedBy(complaint);
    if (!pair || this.#suggested.has(path)) return false;
    this.#suggested.set(path, pair);
    return true;
  }
}
