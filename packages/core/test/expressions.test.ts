import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { unknownNotNull } from "@tfsim/core/values/refine.js";
import { Unknown } from "@tfsim/core/values/value.js";
import { describe, expect, it } from "vitest";
import { run, scopeOf } from "./expression-scope.js";

const conformance = new URL("../../../conformance/", import.meta.url);
const more = readdirSync(new URL("more-expressions/", conformance)).map((name) => `more-expressions/${name}`);

/** The locals of conformance/expression-module, as its first plan has them. */
function moduleScope(dialect) {
  const locals = { unknown_string: unknownNotNull("string"), unknown_any: new Unknown("string") };
  const scope = scopeOf(locals, { dialect });
  locals.unknown_number = run("length(local.unknown_string)", scope).value;
  locals.unknown_bool = run('local.unknown_string == "x"', scope).value;
  locals.unknown_list = run('split(",", local.unknown_string)', scope).value;
  return scope;
}

/** Numbers are compared by their digits, which JSON.parse would round. */
const parseExact = (line) =>
  JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/g, (token) => (token[0] === '"' ? token : `"#${token}"`)));

/** Recordings differ in how they spell out the known parts of `unknown`. */
function withUnknowns(value, unknown) {
  if (!unknown) return value;
  if (unknown === true) return "#unknown";
  if (Array.isArray(unknown)) return unknown.map((inner, position) => withUnknowns(value[position], inner));
  const keys = Object.keys({ ...value, ...unknown });
  return Object.fromEntries(keys.map((key) => [key, withUnknowns(value[key], unknown[key])]));
}

const view = ({ error, value, unknown, type, sensitive }) =>
  error ?? { value: withUnknowns(value, unknown), type, sensitive };

describe.each(["terraform", "opentofu"])("as recorded on %s", (dialect) => {
  it.each(["expressions.jsonl", ...more])("%s", (file) => {
    const scope = moduleScope(dialect);
    const cases = readFileSync(new URL(file, conformance), "utf8").trim().split("\n").map(parseExact);
    const disagreements = cases.flatMap(({ id, expr, tofu, ...recorded }) => {
      const wanted = view(dialect === "opentofu" && tofu ? tofu : recorded);
      const got = view(parseExact(run(expr, scope).answer()));
      if (isDeepStrictEqual(got, wanted)) return [];
      return [`${id}: ${expr} gave ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`];
    });
    expect(disagreements.join("\n")).toBe("");
  });
});
