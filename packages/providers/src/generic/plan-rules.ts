// The rules that shape a plan: `known_at_plan`, `replaces` and `renewed`.
import { identical } from "@tfsim/core/values/equality.js";
import { int, Num } from "@tfsim/core/values/number.js";
import { type Mapping, Unknown, type Value } from "@tfsim/core/values/value.js";
import { applying, hasChanged } from "../cloud/conditions.js";
import type { Situation } from "../cloud/situation.js";
import { isUndecided, valuesOf } from "../cloud/terms.js";
import { asOneValue, changedAt, flattened, stepsOf, typeAt, wholeValuesAt } from "../cloud/value-paths.js";
import type { RuleLists } from "../knowledge/rule-models.js";

const isLeftUnset = (config: Mapping, path: string): boolean =>
  wholeValuesAt(config, stepsOf(path)).flatMap(flattened).length === 0;

const setAt = (object: Mapping, path: string, value: Value): Mapping =>
  changedAt(object, stepsOf(path), (before) => (identical(before, value) ? before : value)) as Mapping;

/** Of an object that exists, a value changes only when what it is made from does. */
export function withKnownValues({ known_at_plan: rules }: RuleLists, situation: Situation, config: Mapping): Mapping {
  const { prior, layout } = situation;
  let { value } = situation;
  for (const { path, value: term } of applying(rules, situation)) {
    if (!isLeftUnset(config, path)) continue;
    const type = typeAt(layout, path);
    const madeFrom = (from: Mapping): Value | undefined => {
      const values = valuesOf(term, { ...situation, value: from });
      if (values.some(isUndecided)) return new Unknown(type);
      return values.length === 0 && typeof type === "string" ? undefined : asOneValue(values, type);
    };
    const [now, before] = [madeFrom(value), prior && madeFrom(prior)];
    if (now !== undefined && (before === undefined || !identical(before, now))) value = setAt(value, path, now);
  }
  return value;
}

/** The top-level attributes and blocks that replace the object by the `replaces` rules. */
export function replacedByRule({ replaces }: RuleLists, situation: Situation): string[] {
  const paths = applying(replaces, situation).flatMap((rule) => rule.paths);
  return paths.filter((path) => hasChanged(path, situation)).map((path) => stepsOf(path)[0] as string);
}

/** Of an update that changes something. */
export function withRenewals({ renewed }: RuleLists, situation: Situation, config: Mapping): Mapping {
  const paths = applying(renewed, situation).flatMap((rule) => rule.paths);
  return paths
    .filter((path) => isLeftUnset(config, path))
    .reduce((value, path) => setAt(value, path, new Unknown(typeAt(situation.layout, path))), situation.value);
}

/** Decides the renewed attributes that count, at apply. */
export function withCountsRaised({ renewed = [] }: RuleLists, prior: Mapping, planned: Mapping): Mapping {
  let value = planned;
  for (const path of renewed.flatMap(({ paths, counts }) => (counts ? paths : []))) {
    const [before] = wholeValuesAt(prior, stepsOf(path));
    const count = before instanceof Num ? before.value : typeof before === "string" ? Number(before) : Number.NaN;
    if (!Number.isInteger(count)) continue;
    const next = before instanceof Num ? int(count + 1) : String(count + 1);
    value = changedAt(value, stepsOf(path), (now) => (isUndecided(now) ? next : now)) as Mapping;
  }
  return value;
}
