import { answerOf } from "@tfsim/core/eval/answer.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { UNKNOWN } from "@tfsim/core/values/value.js";

/** A scope that holds only local values. */
export function scopeOf(locals = {}, host = {}) {
  return {
    host: {
      dialect: "terraform",
      cautiousTry: false,
      applying: false,
      time: 0,
      files: memoryFiles({}),
      randomBytes: (count) => new Uint8Array(count),
      ...host,
    },
    resolve({ kind, name, range }, diagnostics) {
      if (kind === "local" && Object.hasOwn(locals, name)) return locals[name];
      diagnostics.push({ summary: "Reference to undeclared local value", detail: name, range });
      return UNKNOWN;
    },
  };
}

export function run(text, scope = scopeOf()) {
  const diagnostics = [];
  const expression = parseExpression({ name: "test.tf", text }, diagnostics);
  const value = diagnostics.length > 0 ? UNKNOWN : evaluate(expression, scope, diagnostics);
  return { value, diagnostics, answer: () => answerOf(value, diagnostics) };
}
