import { createInterface } from "node:readline";
import { InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { answerOf } from "@tfsim/core/eval/answer.js";
import { jsonDocument } from "@tfsim/core/files/json.js";
import { printable } from "@tfsim/core/printable.js";
import { display } from "@tfsim/core/values/display.js";
import { type Evaluator, STANDARD_INPUT } from "./first-plan.js";

function sourceIn(line: string, number: number): string {
  const data = ifUsable(() => jsonDocument({ name: STANDARD_INPUT, text: line }).data);
  if (typeof data === "string") return data;
  throw new InputError("with --json, each line must be one JSON string", STANDARD_INPUT, number);
}

/** Answers each line of standard input. True when none was an error. */
export async function answerLines(evaluate: Evaluator, json: boolean): Promise<boolean> {
  const prompts = process.stdin.isTTY && !json;
  const lines = createInterface({ input: process.stdin, output: prompts ? process.stdout : undefined, prompt: "> " });
  let [number, ok] = [0, true];
  if (prompts) lines.prompt();
  for await (const written of lines) {
    number++;
    // Trimming also drops a byte-order mark.
    const line = written.trim();
    if (line !== "") {
      const { value, diagnostics } = evaluate(json ? sourceIn(line, number) : line);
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
