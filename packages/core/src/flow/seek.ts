// What a module looks for in the answer of a data source, so that an invented answer can be made to hold it.

import type { Expression } from "../syntax/ast.js";
import { Container, NOTHING, oneOf, originsOf, Trace } from "./trace.js";
import type { Usage } from "./usage.js";

const isAnswer = ({ owner }: Usage): boolean => typeof owner === "object" && owner.resource.mode !== "managed";

/** Only the parts of answers that a value may be. */
export function answersIn({ usages }: Trace): Trace {
  const answers = usages.filter(isAnswer);
  return answers.length > 0 ? new Trace(NOTHING.origins, answers) : NOTHING;
}

/** The parts of answers that the keys of a table may be. */
export function keysOf({ forms }: Trace): Trace {
  const keys = forms.map((form) => {
    if (form instanceof Container) return form.keys;
    return isAnswer(form) && !form.instanceOf ? new Trace(NOTHING.origins, [form.eachKey()]) : NOTHING;
  });
  return keys.every((key) => key === NOTHING) ? NOTHING : oneOf(keys);
}

export function piecesOf(text: Trace, separator: Trace): Trace {
  const [between] = separator.constants;
  const lists = between === undefined ? [] : answersIn(text).usages.map((usage) => usage.splitBy(String(between)));
  return new Trace(originsOf([separator, text]), lists);
}

/** What a loop's filter needs of the flags that it reads. */
export function seekFlags(filter: Expression, truth: boolean, traces: ReadonlyMap<Expression, Trace>): void {
  if (filter.kind === "group") seekFlags(filter.inner, truth, traces);
  else if (filter.kind === "unary") seekFlags(filter.operand, !truth, traces);
  else if (filter.kind !== "binary") seek(traces.get(filter) ?? NOTHING, new Trace(NOTHING.origins, [], [truth]));
  else if (filter.operator === "&&") for (const side of [filter.left, filter.right]) seekFlags(side, truth, traces);
}

export function seek(place: Trace, wanted: Trace): void {
  for (const usage of place.usages) if (isAnswer(usage)) usage.sought.push(wanted);
}
