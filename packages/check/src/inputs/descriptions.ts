import type { Variable } from "@tfsim/core/config/module.js";

const QUOTED = /`"?([^`"\s]+)"?`|"([^"\s]+)"|(?<!\w)'([^'\s]+)'/g;
const EXAMPLE = /\b(?:e\.?g\.?|for example|example|such as)[:,]? +([\w./:@*-]*[\w*])/gi;
const NO_VALUE = /^(?:true|false|null|an?|the|if|for|to|when)$|var\.|[<>{}[\]()=]|^https?:.*(?:docs|learn)\./i;

/** The strings that a variable's description quotes or gives as examples, but for the names of other variables. */
export function describedValues({ description = "" }: Variable, variables: ReadonlyMap<string, Variable>): string[] {
  const found = [QUOTED, EXAMPLE].flatMap((pattern) =>
    [...description.matchAll(pattern)].map((match) => match.slice(1).join("")),
  );
  return [...new Set(found)].filter((text) => !NO_VALUE.test(text) && !variables.has(text));
}
