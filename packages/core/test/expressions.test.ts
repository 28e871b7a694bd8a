import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { firstPlanScope } from "@tfsim/sim/console/first-plan.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { run } from "./expression-scope.js";

const conformance = new URL("../../../conformance/", import.meta.url);
const more = readdirSync(new URL("more-expressions/", conformance)).map((name) => `more-expressions/${name}`);

const expressionModule = fileURLToPath(new URL("expression-module", conformance));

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
    const scope = firstPlanScope(loadConfiguration(expressionModule, { profile: dialect }));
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
