// What a module looks for in the answer of a data source, so that an invented answer can be made to hold it.

import { Container, NOTHING, oneOf, Trace } from "./trace.js";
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

export function seek(place: Trace, wanted: Trace): void {
  for (const usage of place.usages) if (isAnswer(usage)) usage.sought.push(wanted);
}
