// What a cloud does with a type's objects, as a model says it. See docs/rules.md.
import type { Json } from "@tfsim/core/values/json.js";
import type { NamePattern, OneOrMore, RelationModel, RuleCondition, Term } from "./rule-language.js";

export type FactSource = `${"binary" | "docs" | "source" | "issue" | "emulator"}: ${string}`;

/** What every rule may have. */
export interface FactModel {
  /** The rule applies only while this holds. */
  readonly when?: RuleCondition;
  readonly evidence?: OneOrMore<FactSource>;
  /** A finding that depends on it is at most a warning. In a pack, so it is with every rule that has no evidence. */
  readonly guess?: boolean;
}

/** The provider keeps trying, or polls, for as long as the rule refuses the operation. */
export interface WaitModel {
  /** It may give up before an operation that runs beside it is done. */
  readonly briefly?: boolean;
  /** For the wait alone: it does not make the rule any less of a guess. */
  readonly evidence?: OneOrMore<FactSource>;
}

export type ScopePart = "account" | "region" | "zone" | "partition";

/** What tells one thing in the cloud from another. The first term must have a value, or the rule does not apply. */
export interface KeyModel extends FactModel {
  readonly of: readonly Term[];
  /** Types that give the same `space` share their keys. The default is the type's name. */
  readonly space?: string;
  /** The parts of the type's `scope` that keep keys apart. The default is all of them, and `[]` is the whole world. */
  readonly within?: readonly ScopePart[];
  /** Case does not matter. */
  readonly fold?: boolean;
}

export interface NameModel extends KeyModel {
  /** If this holds when the object is deleted, the name stays taken. */
  readonly held?: RuleCondition;
  /** If this holds, a new object takes over the remnant that has its name, which is `other`. */
  readonly recovers?: RuleCondition;
  /** With `delete`, it is the delete that takes the name, and for good. */
  readonly taken_by?: "create" | "delete";
  /** A create takes the name only after the operations that run beside it are done. */
  readonly waits?: Omit<WaitModel, "briefly">;
}

export interface SingletonModel extends KeyModel {
  /** The top-level arguments that a write sets for all. The default is all that `of` does not name. */
  readonly paths?: readonly string[];
  /** A delete leaves the setting as it is. */
  readonly outlasts?: boolean;
}

export interface UseModel extends FactModel, RelationModel {
  /** Whether the other object cannot be deleted meanwhile. The default is true. */
  readonly holds?: RuleCondition;
  /** What it names must be live, and cannot be something that exists outside the simulation. */
  readonly required?: boolean;
  readonly waits?: WaitModel;
}

export interface ParentModel extends FactModel, RelationModel {
  /** If this holds, the parent cannot be deleted. Otherwise the child dies with it. */
  readonly keeps?: RuleCondition;
  /** The provider creates the child again when it comes to update one that has died. */
  readonly revived?: boolean;
  /** As in `UseModel`. */
  readonly required?: boolean;
  readonly waits?: WaitModel;
}

/** It gives one of `entry`, `fields`, `value`, and `at_least` with `at_most`. */
export interface WriteModel extends FactModel, RelationModel {
  /** The setting of the other object. */
  readonly path: string;
  /** Where the setting is a JSON text: the key of the list in it that takes the entries. */
  readonly json_key?: string;
  /** Elements of a list or set. For a map, either maps or the value under `key`. */
  readonly entry?: Term;
  readonly key?: Term;
  /** One element that is an object, by its attributes. A term in a list of one gives a list. */
  readonly fields?: { readonly [attribute: string]: Term };
  /** The create is refused if the setting has the entry already. */
  readonly exclusive?: boolean;
  /** The whole setting. The last of the two objects to write it wins. */
  readonly value?: Term;
  /** Bounds on a number, to which it returns whoever writes it. */
  readonly at_least?: Term;
  readonly at_most?: Term;
}

export type GuardedOperation = "plan" | "create" | "read" | "update" | "delete";

export type GuardKind = "protection" | "not-empty" | "lock" | "needs-argument" | "one-way" | "invalid";

export interface GuardModel extends FactModel {
  readonly on: OneOrMore<GuardedOperation>;
  readonly kind: GuardKind;
  readonly when: RuleCondition;
  /** Ends the sentence "it cannot be deleted, since …". */
  readonly because?: string;
  readonly waits?: WaitModel;
}

/** Leaves a mark on the other objects, which stays when this one has gone. */
export interface MarkModel extends FactModel, RelationModel {
  readonly as: string;
}

export interface NeedModel extends FactModel {
  readonly on: OneOrMore<GuardedOperation>;
  /** Any one of these will do. */
  readonly objects: readonly RelationModel[];
  /** Unless this holds, a need that no object of the simulation has ever met is taken to be met outside it. */
  readonly required?: RuleCondition;
  /** As in `GuardModel`. */
  readonly because?: string;
  readonly waits?: WaitModel;
}

/** It gives `as`, `adds` or `drops`. */
export interface StoredFormModel extends FactModel {
  readonly path: string;
  /** What the cloud stores in place of what was sent. */
  readonly as?: Term;
  /** Elements or entries that the cloud adds to a collection, or what it picks for a single value left unset. */
  readonly adds?: Json;
  /** A regular expression for the texts that the cloud does not give back here. */
  readonly drops?: string;
}

/** What time and ordinary use do to an object, which no simulated step does. It gives `changes` or `emptied_by`. */
export interface UsageModel extends FactModel {
  /** A setting that does not stay as it was written. */
  readonly changes?: string;
  /** The object fills up, and then only a delete with this argument set succeeds. */
  readonly emptied_by?: string;
  /** Says what happens, as a clause. */
  readonly because: string;
}

/** Texts that the provider sees no difference between. */
export interface EquivalenceModel extends Omit<FactModel, "when"> {
  readonly paths: NamePattern;
  /** A `policy` is JSON in which a list is a set, and a list of one is its element. */
  readonly form?: "json" | "policy";
  /** A regular expression for the parts that do not matter. */
  readonly ignore?: string;
  /** Case does not matter. */
  readonly fold?: boolean;
}

/** A change of these paths replaces the object if `when` holds, and otherwise updates it. */
export interface ReplacementModel extends FactModel {
  readonly paths: readonly string[];
}

/** A computed attribute that is left unset has this value in the plan already. */
export interface PlannedValueModel extends FactModel {
  readonly path: string;
  readonly value: Term;
}

/** Computed attributes that an update decides anew. */
export interface RenewalModel extends FactModel {
  readonly paths: readonly string[];
  /** They are numbers that go up by one. */
  readonly counts?: boolean;
}

export interface ImportModel extends Omit<FactModel, "when"> {
  /** What an `import` block may give in place of the object's `id`. */
  readonly ids?: Term;
  /** The attributes of an `identity` that the object holds under another path. */
  readonly identity?: { readonly [attribute: string]: Term };
}

/** Each list adds to those of the layers below. */
export interface RuleLists {
  readonly names?: readonly NameModel[];
  readonly uses?: readonly UseModel[];
  readonly parents?: readonly ParentModel[];
  readonly one_per?: readonly SingletonModel[];
  readonly writes?: readonly WriteModel[];
  readonly guards?: readonly GuardModel[];
  readonly marks?: readonly MarkModel[];
  readonly needs?: readonly NeedModel[];
  readonly stored?: readonly StoredFormModel[];
  readonly with_use?: readonly UsageModel[];
  readonly equivalent?: readonly EquivalenceModel[];
  readonly holds_data?: readonly FactModel[];
  readonly serves?: readonly FactModel[];
  readonly replaces?: readonly ReplacementModel[];
  readonly known_at_plan?: readonly PlannedValueModel[];
  readonly renewed?: readonly RenewalModel[];
  readonly imports?: readonly ImportModel[];
}

export const RULE_KEYS = [
  "names",
  "uses",
  "parents",
  "one_per",
  "writes",
  "guards",
  "marks",
  "needs",
  "stored",
  "with_use",
  "equivalent",
  "holds_data",
  "serves",
  "replaces",
  "known_at_plan",
  "renewed",
  "imports",
] as const satisfies (keyof RuleLists)[];

export interface RulesModel extends RuleLists {
  /** The parts of an object's place that keep it apart from others. The default is none. */
  readonly scope?: readonly ScopePart[];
  /** The kinds of rule that are not taken from the layers below. */
  readonly without?: readonly (keyof RuleLists)[];
  /** For each of its rules that gives none. */
  readonly evidence?: OneOrMore<FactSource>;
}

/** Rules for every resource type that fits. In a relation's `type`, `$1` is what the first `*` of `types` matched. */
export interface FamilyModel extends RulesModel {
  readonly types: NamePattern;
  /** Paths that the type's schema must have. */
  readonly has?: readonly string[];
  /** Paths that it must not have. */
  readonly lacks?: readonly string[];
}
