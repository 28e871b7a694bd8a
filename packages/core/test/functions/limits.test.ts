import { expect, it } from "vitest";
import { answer } from "./answer.js";

const doubling = Array.from({ length: 40 }, (_, level) => `- &a${level + 1} [*a${level}, *a${level}]`);

const locals = {
  long: " ".repeat(1_000_000),
  longer: "é".repeat(3_000_000),
  brackets: "[".repeat(10_000),
  aliases: ["- &a0 1", ...doubling].join("\n"),
};

it.each([
  'format("%999999999s", "a")',
  'format("%.999999999f", 1)',
  'formatlist("%s%s", local.long, range(1000))',
  'indent(2000000000, "a\\nb")',
  "join(local.long, range(1000))",
  'replace(local.long, " ", local.long)',
  'replace(substr(local.long, 0, 1000), "/ /", local.long)',
  'split("", local.longer)',
  "setproduct(range(1000), range(1000), range(1000))",
  "jsonencode([for i in range(100) : local.long])",
  "yamldecode(local.aliases)",
  "yamldecode(local.brackets)",
  "csvdecode(local.longer)",
  'regex(local.long, "")',
  "base64gzip(local.longer)",
])("refuses %s", (expression) => {
  expect(answer(expression, {}, locals)).toEqual({
    error: "Error in function call",
    detail: expect.stringContaining("tfsim's limit"),
  });
});
