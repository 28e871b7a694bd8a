import { fromPlain, isObject, type Json, toJsonText } from "@tfsim/core/values/json.js";
import { Sequence, type Value } from "@tfsim/core/values/value.js";
import { fitsPattern } from "../knowledge/name-pattern.js";
import type { EquivalenceModel } from "../knowledge/rule-models.js";

/** Deeper documents are compared as texts, so that none can overflow the stack. */
const MOST_DEPTH = 200;

function isShallow(json: unknown, depth: number): boolean {
  if (typeof json !== "object" || json === null) return true;
  return depth < MOST_DEPTH && Object.values(json).every((part) => isShallow(part, depth + 1));
}

/** Nothing for a text that is no JSON. */
export function parsedJson(text: string): Json | undefined {
  try {
    const json: Json = JSON.parse(text);
    return isShallow(json, 0) ? json : undefined;
  } catch {
    return undefined;
  }
}

/** Lists are sets, a list of one is its element, and a number or a flag is its text. */
function policyText(json: Json): string {
  if (Array.isArray(json)) {
    const parts = [...new Set(json.map(policyText))].sort();
    return parts.length === 1 ? (parts[0] as string) : `[${parts}]`;
  }
  if (!isObject(json)) return JSON.stringify(String(json));
  const members = Object.entries(json).filter(([, part]) => part !== "" && part !== null);
  return `{${members.map(([key, part]) => `${JSON.stringify(key)}:${policyText(part as Json)}`).sort()}}`;
}

function canonical(text: string, { form, ignore, fold }: EquivalenceModel): string {
  const json = form && parsedJson(text);
  let result = json === undefined ? text : form === "policy" ? policyText(json) : toJsonText(fromPlain(json));
  if (ignore !== undefined) result = result.replace(new RegExp(ignore, "g"), "");
  return fold ? result.toLowerCase() : result;
}

function textsIn(value: Value, rule: EquivalenceModel): string | undefined {
  if (typeof value === "string") return canonical(value, rule);
  if (!(value instanceof Sequence) || !value.items.every((item) => typeof item === "string")) return undefined;
  const texts = value.items.map((item) => canonical(item, rule));
  return JSON.stringify(value.kind === "set" ? texts.sort() : texts);
}

/** The test for the texts, or lists of texts, at a path. Nothing where no rule speaks of it. */
export function equivalenceAt(
  rules: readonly EquivalenceModel[] | undefined,
  path: string,
): ((before: Value, after: Value) => boolean) | undefined {
  const fitting = rules?.filter(({ paths }) => fitsPattern(paths, path));
  if (!fitting?.length) return undefined;
  return (before, after) =>
    fitting.some((rule) => {
      const text = textsIn(after, rule);
      return text !== undefined && text === textsIn(before, rule);
    });
}
