import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { describe, expect, it } from "vitest";
import { answersUnder, parseExact, view } from "./answers.js";

const conformance = new URL("../../../conformance/", import.meta.url);
const more = readdirSync(new URL("more-expressions/", conformance)).map((name) => `more-expressions/${name}`);

describe.each(["terraform", "opentofu"])("as recorded on %s", (dialect) => {
  it.each(["expressions.jsonl", ...more])("%s", (file) => {
    const answerTo = answersUnder(dialect);
    const cases = readFileSync(new URL(file, conformance), "utf8").trim().split("\n").map(parseExact);
    const disagreements = cases.flatMap(({ id, expr, tofu, ...recorded }) => {
      const wanted = view(dialect === "opentofu" && tofu ? tofu : recorded);
      const got = answerTo(expr);
      if (isDeepStrictEqual(got, wanted)) return [];
      return [`${id}: ${expr} gave ${JSON.stringify(got)}, not ${JSON.stringify(wanted)}`];
    });
    expect(disagreements.join("\n")).toBe("");
  });
});
