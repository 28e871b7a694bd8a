import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { firstPlanScope } from "@tfsim/sim/console/first-plan.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { parseExact, view } from "./answers.js";
import { run } from "./expression-scope.js";

const conformance = new URL("../../../conformance/", import.meta.url);
const more = readdirSync(new URL("more-expressions/", conformance)).map((name) => `more-expressions/${name}`);

const expressionModule = fileURLToPath(new URL("expression-module", conformance));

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
