// The keys of `Links`, by which objects find each other without a search.
import { cached } from "@tfsim/core/cached.js";
import { isPlainName } from "../knowledge/name-pattern.js";
import type { RelationModel, Term } from "../knowledge/rule-language.js";
import type { KeyModel } from "../knowledge/rule-models.js";
import type { Situation } from "./situation.js";
import { keysFrom } from "./terms.js";

interface Sides {
  /** Relations with the same prefix find the other object under the same keys. */
  readonly prefix: string;
  readonly own: readonly Term[];
  readonly theirs: readonly Term[];
}

export const sidesOf: (relation: RelationModel) => Sides = cached(({ type, by = {}, same = [], fold }) => {
  const theirs = [...Object.keys(by), ...same];
  const label = theirs.map((term) => (typeof term === "string" ? term : JSON.stringify(term))).join();
  const prefix = `${isPlainName(type) ? type : "*"} ${label}${fold ? "~" : "="}`;
  return { prefix, own: [...Object.values(by), ...same], theirs };
});

/** The keys under which an object looks for those that it is related to. Nothing while they are unknown. */
export function keysSought(relation: RelationModel, situation: Situation): string[] | undefined {
  const { prefix, own } = sidesOf(relation);
  return keysFrom(prefix, own, situation, relation.fold);
}

/** The keys under which such a relation finds this object. */
export function keysOffered(relation: RelationModel, situation: Situation): string[] {
  const { prefix, theirs } = sidesOf(relation);
  return keysFrom(prefix, theirs, situation, relation.fold) ?? [];
}

/** An object that names a key without holding it is found under this one. */
export const followerKey = (key: string): string => `<${key}`;

/** `kind` keeps the keys of `names` apart from those of `one_per`. */
export function keysOwned(kind: "name" | "one", { space, of, fold }: KeyModel, situation: Situation): string[] {
  return keysFrom(`${space ?? situation.type} ${kind}:`, of, situation, fold) ?? [];
}

export const importPrefix = (type: string): string => `${type} import:`;
