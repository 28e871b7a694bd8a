import { Num } from "@tfsim/core/values/number.js";
import type { Value } from "@tfsim/core/values/value.js";
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { CloudObject, ObjectId } from "@tfsim/events/world.js";
import { differsAt } from "../generic/replacement.js";
import { isZero } from "../generic/values.js";
import { fitsPattern, listed } from "../knowledge/name-pattern.js";
import type { Comparison, NamePattern, RelationModel, RuleCondition, Term } from "../knowledge/rule-language.js";
import { textOf } from "./directory.js";
import { keysSought } from "./keys.js";
import { type Situation, sharePlace, situationOf } from "./situation.js";
import { expressionOf, isUndecided, valuesOf } from "./terms.js";
import { stepsOf } from "./value-paths.js";

/** Nothing while it depends on an unknown value. */
type Truth = boolean | undefined;

/** What a condition that holds was made true by. */
export interface Grounds {
  readonly objects: ObjectId[];
  isGuess: boolean;
}

function anyOf<T>(items: readonly T[], test: (item: T) => Truth): Truth {
  let result: Truth = false;
  for (const item of items) {
    const truth = test(item);
    if (truth) return true;
    if (truth === undefined) result = undefined;
  }
  return result;
}

const negated = (truth: Truth): Truth => (truth === undefined ? truth : !truth);

/** NaN unless both are numbers or versions. Of two versions, only the parts that both have count. */
function order(left: Value, right: Value): number {
  if (left instanceof Num || right instanceof Num) return Number(textOf(left)) - Number(textOf(right));
  const [ours, theirs] = [left, right].map((value) => textOf(value).match(/\d+/g)?.map(Number));
  if (!ours || !theirs) return Number.NaN;
  return ours.map((part, at) => part - (theirs[at] ?? part)).find((difference) => difference !== 0) ?? 0;
}

function compared(comparison: Comparison, situation: Situation): Truth {
  const { at, is, in: among, matches, equals, below, above } = comparison;
  return anyOf(valuesOf(at, situation), (value) => {
    if (isUndecided(value)) return undefined;
    const text = textOf(value);
    if (is !== undefined && String(is) !== text) return false;
    if (among?.every((choice) => String(choice) !== text)) return false;
    if (matches !== undefined && !expressionOf(matches).test(text)) return false;
    const against = (term: Term | number | undefined, test: (other: Value) => boolean): Truth => {
      if (term === undefined) return true;
      const others = valuesOf(typeof term === "number" ? { value: term } : term, situation);
      return anyOf(others, (other) => (isUndecided(other) ? undefined : test(other)));
    };
    return (
      against(equals, (other) => textOf(other) === text) &&
      against(below, (other) => order(value, other) < 0) &&
      against(above, (other) => order(value, other) > 0)
    );
  });
}

/** A pattern with a `*` is of top-level names. */
export function hasChanged(paths: NamePattern, { prior, value, layout }: Situation): boolean {
  if (!prior || prior === value) return false;
  const given = listed(paths).flatMap((path) => (path.startsWith("!") ? [] : path.split("|")));
  return given
    .flatMap((path) => (path.includes("*") ? value.keys.filter((name) => fitsPattern(paths, name)) : path))
    .some((path) => differsAt(prior, value, stepsOf(path), Boolean(layout?.legacy)));
}

function truthOf(condition: RuleCondition, situation: Situation, grounds?: Grounds): Truth {
  if (typeof condition === "boolean") return condition;
  if (typeof condition === "string") {
    return anyOf(valuesOf(condition, situation), (value) => (isUndecided(value) ? undefined : !isZero(value)));
  }
  if ("at" in condition) return compared(condition, situation);
  if ("changed" in condition) return hasChanged(condition.changed, situation);
  if ("not" in condition) return negated(truthOf(condition.not, situation));
  if ("any" in condition) return anyOf(condition.any, (part) => truthOf(part, situation, grounds));
  if ("all" in condition) return negated(anyOf(condition.all, (part) => negated(truthOf(part, situation, grounds))));
  if ("declared" in condition) return situation.neighbours.declares(condition.declared);
  if ("marked" in condition) {
    const mark = situation.links.marks?.find(({ name }) => name === condition.marked);
    if (mark) grounds?.objects.push(mark.by);
    if (mark?.guess && grounds) grounds.isGuess = true;
    return mark !== undefined;
  }
  if (!keysSought(condition.exists, situation)) return undefined;
  const found = relatedObjects(condition.exists, situation);
  grounds?.objects.push(...found.map(({ object }) => object));
  return found.length > 0;
}

/** A condition that is left out holds. */
export function holds(condition: RuleCondition | undefined, situation: Situation, grounds?: Grounds): boolean {
  return condition === undefined || truthOf(condition, situation, grounds) === true;
}

/** The rules whose `when` holds. */
export function applying<R extends { readonly when?: RuleCondition }>(
  rules: readonly R[] | undefined,
  situation: Situation,
): readonly R[] {
  return rules?.filter(({ when }) => holds(when, situation)) ?? [];
}

/** Whether a relation leads to an object that is found under one of its keys. */
export function leadsTo({ type, anywhere, where }: RelationModel, situation: Situation, other: CloudObject): boolean {
  if (other.object === situation.object || !fitsPattern(type, other.type)) return false;
  if (!anywhere && !sharePlace(situation.links, other.links)) return false;
  return where === undefined || holds(where, { ...situation, other: situationOf(other, situation) });
}

/** The live objects that a relation leads to. */
export function relatedObjects(relation: RelationModel, situation: Situation): CloudObject[] {
  const { cloud } = situation;
  const found = new Set(keysSought(relation, situation)?.flatMap((key) => objectsUnder(cloud, key)));
  return [...found]
    .map((object) => cloud.objects.get(object) as CloudObject)
    .filter((other) => leadsTo(relation, situation, other));
}
