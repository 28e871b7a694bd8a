import { createInterface } from "node:readline";
import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { answerOf } from "@tfsim/core/eval/answer.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import { jsonDocument } from "@tfsim/core/files/json.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { display } from "@tfsim/core/values/display.js";
import { UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import { printable } from "../report/printable.js";

const STANDARD_INPUT = "<stdin>";

export function evaluateText(text: string, scope: Scope, diagnostics: Diagnostic[]): Value {
  const expression = parseExpression({ name: STANDARD_INPUT, text }, diagnostics);
  return diagnostics.length > 0 ? UNKNOWN : evaluate(expression, scope, diagnostics);
}

function sourceIn(line: string, number: number): string {
  try {
    const { data } = jsonDocument({ name: STANDARD_INPUT, text: line });
    if (typeof data === "string") return data;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new InputError("with --json, each line must be one JSON string", STANDARD_INPUT, number);
}

/** Answers each line of standard input. True when none was an error. */
export async function answerLines(scope: Scope, json: boolean): Promise<boolean> {
  const prompts = process.stdin.isTTY && !json;
  const lines = createInterface({ input: process.stdin, output: prompts ? process.stdout : undefined, prompt: "> " });
  let [number, ok] = [0, true];
  if (prompts) lines.prompt();
  for await (const written of lines) {
    number++;
    // Trimming also drops a byte-order mark.
    const line = written.trim();
    if (line !== "") {
      const diagnostics: Diagnostic[] = [];
      const value = evaluateText(json ? sourceIn(line, number) : line, scope, diagnostics);
      const [error] = diagnostics;
      ok &&= !error;
      if (json) console.log(answerOf(value, diagnostics));
      else if (error) console.error(printable(`${STANDARD_INPUT}:${number}: ${error.summary}: ${error.detail}`));
      else console.log(printable(display(value, Number.POSITIVE_INFINITY)));
    }
    if (prompts) lines.prompt();
  }
  return ok || prompts;
}
