import type { Type } from "@tfsim/core/values/type.js";
import type { Plain } from "../plugin/msgpack.js";
import type { Leaf } from "./field.js";

/** The first or the second of two different values. */
export type Side = 0 | 1;
type Pair = readonly [string, string] | readonly [number, number];

const both = (make: (n: number) => string): Pair => [make(1), make(2)];

const ARNS = both((n) => `arn:aws:iam::123456789012:role/sample${n}`);
const DOCUMENTS = both((n) =>
  JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", Action: `s3:Sample${n}`, Resource: "*" }] }),
);
const NETWORKS = both((n) => `10.${n}.0.0/16`);
const NETWORKS_V6 = both((n) => `2001:db8:${n}::/56`);
const TIMES = both((n) => `203${n}-01-01T00:00:00Z`);
const URLS = both((n) => `https://sample${n}.invalid/`);
const ACCOUNTS = both((n) => String(n).repeat(12));
const ADDRESSES = both((n) => `10.0.0.${n}`);
const ENCODED = both((n) => btoa(`sample${n}`));
export const SAMPLE_WORDS = ["sample1", "sample2"] as const;

const BY_NAME: readonly (readonly [RegExp, Pair])[] = [
  [/(^|_)arns?$/, ARNS],
  [/(policy|json|document|definitions?)$/, DOCUMENTS],
  [/ipv6.*cidr/, NETWORKS_V6],
  [/cidr/, NETWORKS],
  [/(account|owner)_ids?$/, ACCOUNTS],
  [/(^|_)region$/, ["us-east-1", "us-west-2"]],
  [/(^|_)ur[il]$/, URLS],
  [/base64$/, ENCODED],
  [/(^|_)date$/, TIMES],
];

const BY_COMPLAINT: readonly (readonly [RegExp, Pair])[] = [
  [/\bARN\b/, ARNS],
  [/\bJSON\b/i, DOCUMENTS],
  [/IPv6.*CIDR/, NETWORKS_V6],
  [/\bCIDR\b/, NETWORKS],
  [/RFC ?3339/i, TIMES],
  [/\bURL\b|to have a host/i, URLS],
  [/Account ID/i, ACCOUNTS],
  [/\bIP(v4)? address|valid IP\b/i, ADDRESSES],
  [/base64/i, ENCODED],
  [/\bboolean\b/, ["false", "true"]],
  [/\bduration\b/i, ["1h", "2h"]],
  [/\bUUID\b/i, both((n) => `00000000-0000-4000-8000-00000000000${n}`)],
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
  if (least === undefined) return BY_COMPLAINT.find(([pattern]) => pattern.test(complaint))?.[1];
  if (!/length/.test(complaint)) return [Number(least), Number(least) + 1];
  return both((n) => `s${n}`.padEnd(Math.min(Number(least), 256), "x"));
}

function sampleOf(type: Type, name: string, side: Side, pair?: Pair): Plain {
  if (type === "bool") return side === 1;
  if (type === "number") return pair && Number.isFinite(Number(pair[side])) ? Number(pair[side]) : side + 1;
  if (type === "string")
    return String((pair ?? BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? SAMPLE_WORDS)[side]);
  if (type === "dynamic") return [new TextEncoder().encode('"string"'), SAMPLE_WORDS[side]];
  if (type.kind === "tuple") return type.elements.map((element) => sampleOf(element, name, side));
  if (type.kind === "object") {
    return Object.fromEntries([...type.attributes].map(([key, inner]) => [key, sampleOf(inner, key, side)]));
  }
  const element = sampleOf(type.element, name, side, pair);
  return type.kind === "map" ? { sample: element } : [element];
}

/** Two plausible values for each attribute of one type: guessed from its name, then mended by what validation says. */
export class Samples {
  readonly #suggested = new Map<string, Pair>();

  of({ type, name, path }: Leaf, side: Side): Plain {
    return sampleOf(type, name, side, this.#suggested.get(path));
  }

  /** Whether the complaint gave new values to try. */
  heed(path: string, complaint: string): boolean {
    const pair = pairSuggestedBy(complaint);
    if (!pair || this.#suggested.has(path)) return false;
    this.#suggested.set(path, pair);
    return true;
  }
}
