import { JoinedTrace, type Trace, variablesIn } from "@tfsim/core/flow/trace.js";
import { type Constant, EACH, type Usage } from "@tfsim/core/flow/usage.js";
import { isObject, type Json } from "@tfsim/core/values/json.js";

/** The value of a root variable in this step. Nothing if it is secret, since an answer is not. */
export type RootInputs = (name: string) => Json | undefined;

const MOST_CANDIDATES = 256;
const DEEPEST_TEMPLATE = 3;

const partsOf = (json: Json | undefined): Json[] =>
  typeof json === "object" && json !== null ? Object.values(json) : [];

function valuesAt({ owner, parent, step }: Usage, inputs: RootInputs): (Json | undefined)[] {
  if (!parent) return [inputs(String(owner))];
  return valuesAt(parent, inputs).flatMap((whole) => {
    if (step === EACH) return partsOf(whole);
    return isObject(whole) && step !== undefined ? (whole[step] as Json) : [];
  });
}

function constantsIn(json: Json | undefined): Constant[] {
  if (typeof json !== "object") return json === undefined ? [] : [json];
  return [...(isObject(json) ? Object.keys(json) : []), ...partsOf(json).flatMap(constantsIn)];
}

/** The values that an expression may have or hold in this step, as far as constants and inputs tell. */
export function candidatesOf(trace: Trace, inputs: RootInputs, depth = 0): Constant[] {
  if (trace instanceof JoinedTrace && depth < DEEPEST_TEMPLATE) {
    const append = (texts: string[], part: Trace): string[] =>
      candidatesOf(part, inputs, depth + 1)
        .flatMap((end) => texts.map((text) => text + end))
        .slice(0, MOST_CANDIDATES);
    return trace.parts.reduce(append, [""]);
  }
  const parts = [...trace.is, ...trace.holds];
  const isComputed = parts.length === 0 && trace.constants.length === 0;
  // Such as `each.key`, which may be any text in the inputs that it comes from.
  const given = isComputed ? variablesIn(trace.origins).map(inputs) : parts.flatMap((part) => valuesAt(part, inputs));
  return [...new Set([...given.flatMap(constantsIn), ...trace.constants])].slice(0, MOST_CANDIDATES);
}
