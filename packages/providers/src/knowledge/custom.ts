import { withAttributes } from "@tfsim/core/values/build.js";
import { describeType, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { type Mapping, Null, Unknown, type Value } from "@tfsim/core/values/value.js";
import { fitted } from "../generic/values.js";
import { Refusal } from "../provider.js";
import type { ByName, DataModel, ProviderModel, ResourceModel } from "./model.js";
import type { Context, ReadBehaviour, ResourceBehaviour } from "./pack.js";

/** An object's attributes and blocks, as plain JSON. */
export type Attributes = ByName<Json>;

export interface CustomPlanCall {
  /** The configuration with its defaults and earlier computed values. What is not wholly known yet is left out. */
  readonly planned: Attributes;
  /** The object as it is, unless it is being created or read. */
  readonly prior: Attributes | undefined;
  /** The provider block's settings. */
  readonly settings: Attributes;
}

export interface CustomCall extends CustomPlanCall {
  /** The live objects of a type, oldest first. */
  objects(type: string): readonly Attributes[];
  /** Expands a template such as `vm-{hex:8}`. Use it in place of `Math.random()`, so that runs repeat. */
  generate(template: string): string;
}

/** Gives the computed attributes to set, if any. To refuse as a provider would, throw an error. */
export type CustomHook<Call> = (call: Call) => Attributes | undefined;

export interface CustomResource extends ResourceModel {
  /** Decides computed attributes at plan. */
  readonly plan?: CustomHook<CustomPlanCall>;
  /** Decides those that are still unknown at create and update. Whatever it leaves is invented. */
  readonly apply?: CustomHook<CustomCall>;
}

export interface CustomData extends DataModel {
  readonly read?: CustomHook<CustomCall>;
}

/** A model of one provider, with code for what a model cannot say. The code must be synchronous and keep no state. */
export interface CustomProvider extends ProviderModel {
  readonly resources?: ByName<CustomResource>;
  readonly data?: ByName<CustomData>;
  readonly ephemeral?: ByName<CustomData>;
}

/** By the provider's type (`acme`) or its source (`example/acme`). */
export type CustomProviders = ByName<CustomProvider>;

const plain = (value: Mapping): Attributes =>
  Object.fromEntries(value.entries().flatMap(([name, part]) => (isWhollyKnown(part) ? [[name, toPlain(part)]] : [])));

function planCall(planned: Mapping, prior: Mapping | undefined, settings: Mapping): CustomPlanCall {
  return { planned: plain(planned), prior: prior && plain(prior), settings: plain(settings) };
}

function fullCall(planned: Mapping, context: Context, prior?: Mapping): CustomCall {
  return {
    ...planCall(planned, prior, context.settings),
    objects: (type) =>
      [...context.cloud.objects.values()]
        .filter((live) => live.type === type)
        .sort((a, b) => a.object - b.object)
        .map((live) => plain(live.value)),
    generate: (template) => context.generate(template, planned),
  };
}

/** Runs a hook, and takes from its answer the attributes that are `open`. */
function answered(
  planned: Mapping,
  schema: BlockSchema,
  hook: () => Attributes | undefined,
  open: (name: string) => boolean,
): Mapping | Refusal {
  let answer: Attributes | undefined;
  try {
    answer = hook();
  } catch (error) {
    return new Refusal("invalid", error instanceof Error ? error.message : String(error));
  }
  if (answer instanceof Promise) throw new TypeError("A custom provider's functions must not be async.");
  const changes: [string, Value][] = [];
  for (const [name, json] of Object.entries(answer ?? {})) {
    const attribute = schema.attributes.get(name);
    if (!attribute?.computed || !open(name)) continue;
    const value = fitted(json, attribute.type);
    if (value === undefined)
      throw new TypeError(`A custom provider gave "${name}" no ${describeType(attribute.type)}.`);
    changes.push([name, value]);
  }
  return withAttributes(planned, changes);
}

export function customBehaviour({ plan, apply, read }: CustomResource & CustomData): ResourceBehaviour & ReadBehaviour {
  const deciding = (hook: CustomHook<CustomCall>) => (planned: Mapping, context: Context, prior?: Mapping) => {
    const isOpen = (name: string): boolean => planned.get(name) instanceof Unknown;
    return answered(planned, context.schema, () => hook(fullCall(planned, context, prior)), isOpen);
  };
  const planning =
    (hook: CustomHook<CustomPlanCall>): ResourceBehaviour["plan"] =>
    (planned, { prior, config, settings, schema }) => {
      const isUnset = (name: string): boolean => config.get(name) instanceof Null;
      return answered(planned, schema, () => hook(planCall(planned, prior, settings)), isUnset);
    };
  return {
    ...(plan && { plan: planning(plan) }),
    ...(apply && { complete: deciding(apply) }),
    ...(read && { read: deciding(read) }),
    ...((plan || apply || read) && { realistic: () => true }),
  };
}
