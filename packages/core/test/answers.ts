import { fileURLToPath } from "node:url";
import { firstPlanEvaluator } from "@tfsim/cli/console/first-plan.js";
import { answerOf } from "@tfsim/core/eval/answer.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";

export const EXPRESSION_MODULE = fileURLToPath(new URL("../../../conformance/expression-module", import.meta.url));

/** Numbers are compared by their digits, which JSON.parse would round. */
export const parseExact = (line) =>
  JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/g, (token) => (token[0] === '"' ? token : `"#${token}"`)));

/** Recordings differ in how they spell out the known parts of `unknown`. */
function withUnknowns(value, unknown) {
  if (!unknown) return value;
  if (unknown === true) return "#unknown";
  if (Array.isArray(unknown)) return unknown.map((inner, position) => withUnknowns(value[position], inner));
  const keys = Object.keys({ ...value, ...unknown });
  return Object.fromEntries(keys.map((key) => [key, withUnknowns(value[key], unknown[key])]));
}

/** What is compared of an answer in the form of `eval --json`. */
export const view = ({ error, value, unknown, type, sensitive }) =>
  error ?? { value: withUnknowns(value, unknown), type, sensitive };

/** What `eval --json` answers in conformance/expression-module. */
export function answersUnder(profile) {
  const evaluate = firstPlanEvaluator(loadConfiguration(EXPRESSION_MODULE, { profile }));
  return (text) => {
    const { value, diagnostics } = evaluate(text);
    return view(parseExact(answerOf(value, diagnostics)));
  };
}
