import type { DataModel, ResourceModel } from "./model.js";
import { type FactModel, RULE_KEYS, type RuleLists, type RulesModel } from "./rule-models.js";

/** Any kind of type's model. */
export type AnyModel = ResourceModel & DataModel;

function joinedRules(lower: RuleLists, upper: AnyModel): RuleLists {
  const dropped = [...(upper.without ?? []), ...(upper.unique ? ["names"] : [])];
  const lists = RULE_KEYS.filter((key) => lower[key]).map((key) => [
    key,
    [...(dropped.includes(key) ? [] : (lower[key] ?? [])), ...(upper[key] ?? [])],
  ]);
  return Object.fromEntries(lists);
}

/**
 * `upper` laid over `lower`. Defaults, computed values and references merge by path, rules add up, and other keys
 * replace.
 */
export function layered(lower: AnyModel = {}, upper: AnyModel | undefined): AnyModel {
  if (!upper) return lower;
  return {
    ...lower,
    // Whoever lists what replaces has decided the rest.
    ...(upper.force_new && { undecided: undefined, replaces: undefined }),
    ...upper,
    ...joinedRules(upper.force_new ? { ...lower, replaces: undefined } : lower, upper),
    defaults: { ...lower.defaults, ...upper.defaults },
    computed: { ...lower.computed, ...upper.computed },
    references: { ...lower.references, ...upper.references },
  };
}

/** A pack is not taken at its word, as a user is. */
export function withGuessesMarked<M extends RulesModel>(model: M): M {
  if (model.evidence) return model;
  const marked = (rule: FactModel): FactModel => (rule.evidence ? rule : { ...rule, guess: true });
  const lists = RULE_KEYS.filter((key) => model[key]).map((key) => [key, model[key]?.map(marked)]);
  return { ...model, ...Object.fromEntries(lists) };
}
