import { readFileSync } from "node:fs";
import { type Diagnostic, positionOf } from "@tfsim/core/diagnostics.js";
import { parseExpression, parseFile } from "@tfsim/core/syntax/parse.js";
import { expect } from "vitest";

/** Cases written for these tests, with what Terraform 1.15.5 answered. */
export function recorded(name: string) {
  const lines = readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), "utf8").trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** Runs something that must add no diagnostic. */
export function clean<Result>(run: (diagnostics: Diagnostic[]) => Result): Result {
  const diagnostics: Diagnostic[] = [];
  const result = run(diagnostics);
  expect(diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`)).toEqual([]);
  return result;
}

/** The label and line of each diagnostic that something adds. */
export function errorsOf(run: (diagnostics: Diagnostic[]) => unknown) {
  const diagnostics: Diagnostic[] = [];
  run(diagnostics);
  return diagnostics.map(({ summary, range }) => [summary, range && positionOf(range).line]);
}

export const bodyOf = (text: string, name = "main.tf") =>
  clean((diagnostics) => parseFile({ name, text }, diagnostics));

export const jsonOf = (plain: unknown) => bodyOf(JSON.stringify(plain), "main.tf.json");

export const expressionOf = (text: string) =>
  clean((diagnostics) => parseExpression({ name: "input", text }, diagnostics));
