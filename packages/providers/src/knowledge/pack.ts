import type { BlockSchema } from "@tfsim/core/values/schema.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { Refusal, Request } from "../provider.js";
import type { DataModel, ProviderModel, ResourceModel, TypeModel } from "./model.js";

// What a provider knows beyond the generic simulation: facts in the form of a model, and code for the rest.

export interface PlanContext {
  readonly prior: Mapping | undefined;
  readonly config: Mapping;
  readonly settings: Mapping;
  readonly schema: BlockSchema;
}

export interface Context extends Request {
  readonly schema: BlockSchema;
  /** A whole number from 0 up to `limit`, which is left out. Each call gives a new one, which repeats with the run. */
  below(limit: number): number;
  /** Expands a template of a model's `computed` key. Each call gives new characters, which repeat with the run. */
  generate(template: string, value: Mapping): string;
  /** Fills every unknown in a value from the model's `computed` key, or with something invented. */
  fill(value: Mapping): Mapping;
}

interface Behaviour {
  /** Whether the code gives this computed attribute the shape of a real value. */
  realistic?(attribute: string): boolean;
}

export interface ResourceBehaviour extends Behaviour {
  /** Its objects exist only in state. */
  readonly stateOnly?: boolean;
  /** Amends the generic plan, before it is compared with `prior`. */
  plan?(planned: Mapping, context: PlanContext): Mapping | Refusal;
  /** Whether this change of a top-level `force_new` attribute replaces the object after all. */
  replaces?(attribute: string, before: Value, after: Value): boolean;
  /** Decides unknown values at apply and for drift. Those that it leaves are filled afterwards. */
  complete?(planned: Mapping, context: Context, prior: Mapping | undefined): Mapping | Refusal;
  /** The attributes of an object that exists only in state, from the id that an `import` block gives. */
  imported?(id: string): Mapping | Refusal;
}

export interface ReadBehaviour extends Behaviour {
  /** As in `ReadType`. */
  readonly isDerived?: boolean;
  /** `planned` is the configuration with its defaults, and unknown for the computed attributes left unset. */
  read?(planned: Mapping, context: Context): Mapping | Refusal;
}

export interface PackedType<M extends TypeModel, B> {
  readonly model: M;
  readonly behaviour?: B;
}

/** Each method is called once for each type that a configuration uses, and gives nothing for one that it lacks. */
export interface Pack {
  provider(): ProviderModel;
  resource(type: string): PackedType<ResourceModel, ResourceBehaviour> | undefined;
  data(type: string): PackedType<DataModel, ReadBehaviour> | undefined;
  ephemeral(type: string): PackedType<TypeModel, ReadBehaviour> | undefined;
  /** It knows every type of its provider, so that any other is an error and is not inferred. */
  readonly exhaustive?: boolean;
  /** It was learned from another build of the provider, so that an argument that it lacks is inferred. */
  readonly isGuide?: boolean;
}
