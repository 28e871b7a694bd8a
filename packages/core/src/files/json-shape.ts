import type * as z from "zod/mini";
import { InputError } from "../diagnostics.js";
import type { JsonDocument, JsonPath } from "./json.js";

/** Data to check, and the way to complain of a part of it. */
export type Checkable = Pick<JsonDocument, "data" | "errorAt">;

/** Data that a program passed in, which has no file or line. */
export const givenData = (data: unknown): Checkable => ({ data, errorAt: (_, reason) => new InputError(reason) });

interface Fault {
  readonly path: JsonPath;
  readonly reason: string;
}

const KINDS = new Map([
  ["array", "a list"],
  ["boolean", "true or false"],
  ["int", "a whole number"],
  ["number", "a number"],
  ["object", "an object"],
  ["record", "an object"],
  ["string", "a string"],
]);

const nameOf = (path: JsonPath): string => (path.length === 0 ? "the file" : path.map(String).join("."));

function expectationOf(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === "invalid_type") return KINDS.get(issue.expected) ?? issue.expected;
  if (issue.code === "invalid_value") return issue.values.map((value) => JSON.stringify(value)).join(" or ");
  if (issue.code === "too_small") return `at least ${issue.minimum}${issue.origin === "number" ? "" : " long"}`;
  if (issue.code === "too_big") return `at most ${issue.maximum}${issue.origin === "number" ? "" : " long"}`;
  if (issue.code !== "invalid_union") return undefined;
  return [...new Set(issue.errors.flatMap(([first]) => (first && expectationOf(first)) ?? []))].join(" or ");
}

function faultOf(issue: z.core.$ZodIssue, parent: JsonPath): Fault {
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    return { path: [...path, key], reason: `unknown key ${JSON.stringify(key)} in ${nameOf(path)}` };
  }
  if (issue.code === "invalid_union") {
    // The alternative that got past the value's outside is the one that was meant.
    const meant = issue.errors.flat().find(({ code, path }) => path.length > 0 || code === "unrecognized_keys");
    if (meant) return faultOf(meant, path);
  }
  const expected = expectationOf(issue);
  return { path, reason: `${nameOf(path)} ${expected ? `must be ${expected}` : `is not valid: ${issue.message}`}` };
}

/** The data of a document, or its part at `path`, if it has this shape. Otherwise throws an `InputError` with the line. */
export function checked<T>(document: Checkable, shape: z.ZodMiniType<T>, path: JsonPath = []): T {
  const data = path.reduce((part, step) => (part as Record<PropertyKey, unknown>)[step], document.data);
  const issue = shape.safeParse(data).error?.issues[0];
  // Zod's own copy would lose a key named `__proto__`.
  if (!issue) return data as T;
  const fault = faultOf(issue, path);
  throw document.errorAt(fault.path, fault.reason);
}
