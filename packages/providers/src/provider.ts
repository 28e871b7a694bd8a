import type { BlockSchema } from "@tfsim/core/values/schema.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { CloudRule, ValuePath } from "@tfsim/events/events.js";
import type { Cloud, Links, ObjectId } from "@tfsim/events/world.js";
import type { CloudRules } from "./cloud/cloud-rules.js";
import type { GuardKind, WaitModel } from "./knowledge/rule-models.js";
import type { ValueRule } from "./validation/validation-model.js";

// What the engine asks of providers. Values that it passes carry no marks; values in the cloud may.

/** An object that a lookup, a reference or an import named, and that the cloud does not have. */
export interface MissingObject {
  readonly type: string;
  /** What it would have to hold to be found. */
  readonly attributes: Mapping;
}

/** Why a test's mock says no. */
type MockRefusal = "mock-misfit" | "mock-import" | "mock-unsteady";

export type RefusalKind =
  | "exists"
  | "in-use"
  | "not-found"
  /** The object's own settings, or its surroundings, forbid the operation. */
  | "forbidden"
  | "not-configured"
  | "invalid"
  | MockRefusal;

/** `clash`: the paths are all set, and do not go together. */
type Misfit = "clash" | "null-element";

export interface RefusalGrounds {
  /** The attributes of the refused object that it is about: names joined by dots, with no indexes. */
  readonly paths?: readonly string[];
  /** Nothing when the provider itself refuses, or when an object has simply gone. */
  readonly rule?: CloudRule;
  readonly guard?: GuardKind;
  readonly flaw?: Misfit | undefined;
  /** The fact behind it has no evidence. */
  readonly isGuess?: boolean;
  /** The objects in the way. For `held-names` and `needs` they are remnants, and what left a mark may have gone. */
  readonly blockers?: readonly ObjectId[];
  readonly missing?: MissingObject;
  /** The provider does not take this for an answer at once. */
  readonly waits?: WaitModel | undefined;
}

/** A provider's "no". `detail` names attributes and types, never their values, which may be sensitive. */
export class Refusal {
  readonly paths: readonly string[];
  readonly rule: CloudRule | undefined;
  readonly guard: GuardKind | undefined;
  readonly flaw: Misfit | undefined;
  readonly isGuess: boolean;
  readonly blockers: readonly ObjectId[];
  readonly missing: MissingObject | undefined;
  readonly waits: WaitModel | undefined;

  constructor(
    readonly kind: RefusalKind,
    readonly detail: string,
    { paths = [], rule, guard, flaw, isGuess = false, blockers = [], missing, waits }: RefusalGrounds = {},
  ) {
    this.paths = paths;
    this.rule = rule;
    this.guard = guard;
    this.flaw = flaw;
    this.isGuess = isGuess;
    this.blockers = blockers;
    this.missing = missing;
    this.waits = waits;
  }
}

export interface Request {
  readonly cloud: Cloud;
  /** The identity of the object being created or updated; 0 for a read. */
  readonly object: ObjectId;
  /** Invented values derive from this and `object` alone, so that they are unique in a run and repeat with it. */
  readonly seed: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The provider block's settings. */
  readonly settings: Mapping;
  /** The object stands for one that has run for long, so whatever it needed when it was made was there. */
  readonly isEstablished?: boolean;
  /** The rules about what a new object must be like, or needs, are passed over. */
  readonly isWaived?: boolean;
  /** For a read: attributes that the user says the answer has, in the place of any lookup. */
  readonly given?: Mapping | undefined;
}

/** What tfsim guessed about a type. A finding that rests on a guess is at most a warning. */
export interface Guesses {
  /** The attributes and their types were inferred from how the module uses them. */
  readonly schema: boolean;
  /** Nothing said whether a change of this attribute replaces the object. */
  replacement(attribute: string): boolean;
  /** This computed attribute's value is made up, and may not have the shape of a real one. */
  value(attribute: string): boolean;
}

interface Described {
  readonly schema: BlockSchema;
  readonly guesses: Guesses;
  /** Judges a configuration as it is written, before `ignore_changes`. What is not known yet is never refused. */
  readonly validate: (config: Mapping) => Refusal | undefined;
  /** What the argument at a path (`disk.size`) accepts, where the provider is known to refuse some values. */
  readonly accepts: (path: string) => ValueRule | undefined;
  /** Whether it refuses this argument beside some other. */
  readonly hasRival?: (path: string) => boolean;
  /** A value that was stored under another schema, fitted to this one. The very same object if it fits already. */
  upgrade(value: Mapping): Mapping;
}

export interface Planned {
  /** The very `prior` object when nothing changes. Computed values that are not decided yet are unknown. */
  readonly value: Mapping;
  /** The top-level attributes and blocks whose change replaces the object. */
  readonly replaces: readonly string[];
  /** Attributes configured as empty collections and stored as null. */
  readonly nulled?: readonly string[];
}

export interface ManagedType extends Described {
  /** Its objects exist only in state: they never drift, and are never left untracked. */
  readonly stateOnly: boolean;
  /** What the cloud does with its objects, unless they exist only in state. See `cloud/operations.ts`. */
  readonly rules?: CloudRules | undefined;
  /** `config` has the schema's implied type, with null for whatever is not written. With a `cloud`, its rules count. */
  plan(prior: Mapping | undefined, config: Mapping, settings: Mapping, cloud?: Cloud): Planned | Refusal;
  /** For an attribute in a plan's `replaces`: the parts within it that force the replacement, if they are known. */
  forcingPaths?(attribute: string, prior: Mapping, planned: Mapping): readonly ValuePath[];
  /** The provider's own part of a create (with no `prior`) or an update: it fills every unknown in `planned`. */
  apply(prior: Mapping | undefined, planned: Mapping, request: Request): Mapping | Refusal;
  /** A whole object with these attributes, for drift: no rule is checked, and computed ones (`id` too) may be given. */
  invent(attributes: Mapping, request: Request): Mapping;
  /** For an object that Terraform did not write. `before` are those that it had. */
  links(value: Mapping, before?: Links): Links;
  /** Whether such an object holds data that a delete loses, or serves traffic. */
  worth(kind: "holds_data" | "serves", value: Mapping): { readonly isGuess: boolean } | undefined;
  /** Whether a change of this top-level attribute may replace the object, so that nobody can edit it by hand. */
  isFixed?(attribute: string): boolean;
  /** Whether this top-level attribute names other objects. */
  isReference(attribute: string): boolean;
  /** The live object that an `import` block names, by an id or by an identity. */
  find(named: string | Mapping, request: Request): ObjectId | Refusal;
  /** In place of `find` for a type that exists only in state: the object that an `import` block's id stands for. */
  imported(id: string, request: Request): Mapping | Refusal;
}

/** A data source or an ephemeral resource. */
export interface ReadType extends Described {
  /** The type of the objects that it looks up, if a model says. */
  readonly finds?: string | undefined;
  /** Its answer is worked out from its arguments and the module's files, and no cloud is asked. */
  readonly isDerived?: boolean | undefined;
  /** `config` is wholly known. A data source gives the same answer while the cloud stays the same. */
  read(config: Mapping, request: Request): Mapping | Refusal;
}

export interface Provider {
  readonly schema: BlockSchema;
  configure(settings: Mapping): Refusal | undefined;
  /** Each gives nothing for a type that the provider is known not to have, and the same object on every call. */
  managed(type: string): ManagedType | undefined;
  data(type: string): ReadType | undefined;
  ephemeral(type: string): ReadType | undefined;
}

/** The providers of one configuration, by `NAMESPACE/TYPE`. `terraform_data` belongs to `builtin/terraform`. */
export type Providers = (source: string) => Provider;
