// The way back along relations: from an object to those that name it.
import { holdersOf, objectsUnder } from "@tfsim/events/cloud.js";
import type { CloudObject } from "@tfsim/events/world.js";
import type { RelationModel } from "../knowledge/rule-language.js";
import type { FactModel } from "../knowledge/rule-models.js";
import type { CloudRules } from "./cloud-rules.js";
import { applying, leadsTo } from "./conditions.js";
import { followerKey, keysSought } from "./keys.js";
import { type Situation, situationOf } from "./situation.js";

/** An object that may name another, which is its situation's `other`. */
export interface Namer {
  readonly rules: CloudRules;
  readonly situation: Situation;
}

/** Those that hold one of a live object's keys, or follow it, oldest first. */
export function namersOf(target: CloudObject, around: Situation, holdersToo: boolean): Namer[] {
  const { cloud, neighbours } = around;
  const followers = target.links.keys.flatMap((key) => objectsUnder(cloud, followerKey(key)));
  const found = new Set([...followers, ...(holdersToo ? holdersOf(cloud, target.object) : [])]);
  found.delete(target.object);
  if (found.size === 0) return [];
  const other = situationOf(target, around);
  return [...found]
    .sort((a, b) => a - b)
    .flatMap((object) => {
      const live = cloud.objects.get(object) as CloudObject;
      const rules = neighbours.rulesOf(live.type);
      return rules ? { rules, situation: { ...situationOf(live, around), other } } : [];
    });
}

/** Those of a namer's rules that lead to the target, by a key that `counts`. */
export function leadingTo<R extends RelationModel & FactModel>(
  target: CloudObject,
  relations: readonly R[] | undefined,
  situation: Situation,
  counts: (key: string) => boolean = () => true,
): R[] {
  return applying(relations, situation).filter(
    (relation) =>
      leadsTo(relation, situation, target) &&
      keysSought(relation, situation)?.some((key) => target.links.keys.includes(key) && counts(key)),
  );
}

/** Whether a rule says that another live object uses this one, or is its child. */
export function isReliedOn(target: CloudObject, around: Situation): boolean {
  return namersOf(target, around, true).some(({ rules: { lists }, situation }) =>
    [lists.uses, lists.parents].some((relations) => leadingTo(target, relations, situation).length > 0),
  );
}
