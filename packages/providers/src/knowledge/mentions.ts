// What the rules of a model name: paths, and other objects.
import type { NamePattern, RelationModel, RuleCondition, Term } from "./rule-language.js";
import { RULE_KEYS, type RuleLists } from "./rule-models.js";

const OWNERS = ["prior", "other", "provider", "place"] as const;

export interface OwnedPath {
  readonly owner: (typeof OWNERS)[number] | "self";
  /** It may be a pattern. */
  readonly path: string;
}

export function ownedPath(text: string): OwnedPath {
  const owner = OWNERS.find((name) => text.startsWith(`${name}.`));
  return owner ? { owner, path: text.slice(owner.length + 1) } : { owner: "self", path: text };
}

/** Splits a text into what it says as it is, at the even places, and the paths between. */
export const BRACED = /\{([\w.#*|]+)\}/;

export interface MentionedPath extends OwnedPath {
  /** The types that `other` stands for. */
  readonly of?: NamePattern | undefined;
}

export interface MentionedRelation {
  readonly relation: RelationModel;
  /** The setting that it writes. */
  readonly written?: string;
  readonly isNeed?: boolean;
}

export class Mentions {
  readonly paths: MentionedPath[] = [];
  readonly relations: MentionedRelation[] = [];

  /** The paths of the object that the rule is about. */
  get ownPaths(): readonly string[] {
    return [...new Set(this.paths.flatMap(({ owner, path }) => (owner === "self" || owner === "prior" ? path : [])))];
  }

  /** With `isTheirs`, the term is read of the other object. */
  term(term: Term | number | undefined, other?: NamePattern, isTheirs = false): this {
    if (typeof term === "string") {
      if (term.startsWith("!")) return this;
      const parts = term.split(BRACED);
      for (const text of parts.length === 1 ? parts : parts.filter((_, at) => at % 2 === 1)) {
        const { owner, path } = ownedPath(text);
        this.paths.push({ owner: isTheirs && owner === "self" ? "other" : owner, path, of: other });
      }
    } else if (typeof term === "object") {
      for (const part of "length" in term ? term : [term.of, term.else]) this.term(part, other, isTheirs);
    }
    return this;
  }

  condition(condition: RuleCondition | undefined, other?: NamePattern): this {
    if (typeof condition === "string") return this.term(condition, other);
    if (typeof condition !== "object") return this;
    if ("at" in condition) {
      for (const term of [condition.at, condition.equals, condition.below, condition.above]) this.term(term, other);
    } else if ("changed" in condition) this.term(condition.changed);
    else if ("exists" in condition) this.relation({ relation: condition.exists }, other);
    else if ("not" in condition) this.condition(condition.not, other);
    else if ("all" in condition) for (const part of condition.all) this.condition(part, other);
    else if ("any" in condition) for (const part of condition.any) this.condition(part, other);
    return this;
  }

  relation(mention: MentionedRelation, outer?: NamePattern): this {
    const { type, by = {}, same, where } = mention.relation;
    this.relations.push(mention);
    this.term(Object.values(by), outer)
      .term(same)
      .term([Object.keys(by), same ?? []], type, true);
    return this.term(mention.written, type, true).condition(where, type);
  }
}

type RuleOf<K extends keyof RuleLists> = NonNullable<RuleLists[K]>[number];

const READERS: { readonly [K in keyof RuleLists]-?: (rule: RuleOf<K>, found: Mentions) => unknown } = {
  names: ({ of, held, recovers }, found) => found.term(of).condition(held).condition(recovers, "*"),
  uses: (relation, found) => found.relation({ relation }).condition(relation.holds, relation.type),
  parents: (relation, found) => found.relation({ relation }).condition(relation.keeps, relation.type),
  one_per: ({ of, paths }, found) => found.term(of).term(paths),
  writes(relation, found) {
    const { path, entry, key, fields = {}, value, at_least: least, at_most: most } = relation;
    found.relation({ relation, written: path });
    for (const term of [entry, key, value, least, most, Object.values(fields)]) found.term(term);
    if (relation.json_key !== undefined) return;
    for (const field of Object.keys(fields)) found.term(`${path}.${field}`, relation.type, true);
  },
  guards: () => undefined,
  marks: (relation, found) => found.relation({ relation }),
  needs({ objects, required }, found) {
    for (const relation of objects) found.relation({ relation, isNeed: true });
    found.condition(required);
  },
  stored: ({ path, as }, found) => found.term(path).term(as),
  with_use: ({ changes, emptied_by: flag }, found) => found.term(changes).term(flag),
  equivalent: ({ paths }, found) => found.term(paths),
  holds_data: () => undefined,
  serves: () => undefined,
  replaces: ({ paths }, found) => found.term(paths),
  known_at_plan: ({ path, value }, found) => found.term(path).term(value),
  renewed: ({ paths }, found) => found.term(paths),
  imports: ({ ids, identity = {} }, found) => found.term(ids).term(Object.values(identity)),
};

function mentionsOf<K extends keyof RuleLists>(key: K, rule: RuleOf<K>): Mentions {
  const found = new Mentions();
  (READERS[key] as (rule: RuleOf<K>, found: Mentions) => unknown)(rule, found);
  return found.condition("when" in rule ? rule.when : undefined);
}

/** For each rule of a model, where it is and what it names. */
export function mentionsIn(model: RuleLists): { readonly at: [string, number]; readonly found: Mentions }[] {
  return RULE_KEYS.flatMap((key) =>
    (model[key] ?? []).map((rule, index) => ({ at: [key, index] as [string, number], found: mentionsOf(key, rule) })),
  );
}
