import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { EMPTY_OBJECT, mapEntries } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isKnown, isNull } from "@tfsim/core/values/inspect.js";
import type { AttributeSchema, Members } from "@tfsim/core/values/schema.js";
import { Mapping, Unknown, type Value } from "@tfsim/core/values/value.js";
import { NO_LINKS } from "@tfsim/events/world.js";
import { type ManagedType, type ReadType, Refusal } from "@tfsim/providers/provider.js";
import { fitted, generated, Misfit } from "./generate.js";
import { mapObjects, nestedIn, proposed } from "./proposed.js";

/** What stands in for the provider of one resource instance. */
export interface Mock {
  /** Values for its computed attributes. */
  readonly values: Value;
  readonly duringPlan: boolean;
  /** It comes from an `override_*` block. */
  readonly isOverride: boolean;
  /** Names the instance and the run, from which its generated values follow. */
  readonly place: string;
}

interface Filling {
  isOpen(value: Value): boolean;
  /** For an attribute that the mock says nothing of. */
  invent(attribute: AttributeSchema, place: string, name: string): Value;
}

/** Fills each computed attribute that is open. One object of `given` serves every block of a type. */
function filled(members: Members, object: Mapping, given: Value | undefined, place: string, filling: Filling): Mapping {
  return mapEntries(object, (value, name) => {
    const attribute = members.attributes.get(name);
    const own = given instanceof Mapping ? given.get(name) : undefined;
    const at = `${place}.${name}`;
    if (attribute?.computed && filling.isOpen(value)) {
      if (given !== undefined && !(given instanceof Mapping)) throw new Misfit(`what holds ${name} must be an object`);
      try {
        return own === undefined ? filling.invent(attribute, at, name) : fitted(own, attribute, at);
      } catch (error) {
        throw error instanceof Misfit ? new Misfit(`${name} does not fit: ${error.message}`) : error;
      }
    }
    const nested = nestedIn(members, name);
    if (!nested) return value;
    return mapObjects(value, nested.nesting, (inner, key) =>
      filled(nested.members, inner, own, `${at}.${key}`, filling),
    );
  });
}

const isUnknown = (value: Value): boolean => !isKnown(value);

const AS_UNKNOWN: Filling = { isOpen: isNull, invent: ({ type }) => new Unknown(type) };

/**
 * An inferred schema has no types to generate from, so `likely` gives values on which the module's expressions work.
 */
function answer(
  { schema, guesses }: ManagedType | ReadType,
  object: Mapping,
  { values, place }: Mock,
  isOpen: Filling["isOpen"],
  likely?: () => Mapping | Refusal,
): Mapping | Refusal {
  const model = guesses.schema ? likely?.() : undefined;
  const invent: Filling["invent"] = ({ type }, at, name) => {
    if (type !== "dynamic" || !guesses.schema) return generated(type, at);
    const guess = model instanceof Mapping ? model.get(name) : undefined;
    return guess === undefined || isNull(guess) ? generated("string", at) : guess;
  };
  try {
    return filled(schema, object, values, place, { isOpen, invent });
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    return new Refusal("mock-misfit", `in its mocked values, ${error.message}.`);
  }
}

export function mockRead(real: ReadType, mock: Mock): ReadType {
  const { schema, guesses, validate, accepts } = real;
  return {
    schema,
    guesses,
    validate,
    accepts,
    upgrade: (value) => real.upgrade(value),
    read: (config, request) => answer(real, config, mock, isNull, () => real.read(config, request)),
  };
}

const NO_IMPORT = new Refusal("mock-import", "a mock provider cannot import. Give it an override_resource block.");
const UNSTEADY = new Refusal(
  "mock-unsteady",
  "with override_during = plan, the apply generates other text than the plan did. Give each computed string a value.",
);

/** The planned objects that hold generated text. */
const unsteady = new WeakSet<Mapping>();

function plannedCreate(real: ManagedType, wanted: Mapping, mock: Mock): Mapping | Refusal {
  if (!mock.duringPlan) return filled(real.schema, wanted, undefined, mock.place, AS_UNKNOWN);
  const value = answer(real, wanted, mock, isNull);
  if (value instanceof Refusal || real.guesses.schema) return value;
  if (!identical(value, answer(real, wanted, { ...mock, place: "" }, isNull) as Mapping)) unsteady.add(value);
  return value;
}

/** It never asks for a replacement, follows no rule of the cloud, and computes values only when it creates. */
export function mockManaged(real: ManagedType, mock: Mock): ManagedType {
  const { schema, guesses, validate, accepts } = real;
  return {
    schema,
    guesses,
    validate,
    accepts,
    stateOnly: true,
    plan(prior, config) {
      const wanted = proposed(schema, prior, config);
      if (prior) return { value: identical(wanted, prior) ? prior : wanted, replaces: [] };
      const value = plannedCreate(real, wanted, mock);
      return value instanceof Refusal ? value : { value, replaces: [] };
    },
    apply(_prior, planned, request) {
      const likely = (): Mapping => real.invent(EMPTY_OBJECT, request);
      return unsteady.has(planned) ? UNSTEADY : answer(real, planned, mock, isUnknown, likely);
    },
    invent: (attributes, request) => real.invent(attributes, request),
    links: () => NO_LINKS,
    worth: () => undefined,
    isReference: () => false,
    find: () => NO_IMPORT,
    imported: () => (mock.isOverride ? answer(real, emptyObject(schema), mock, isNull) : NO_IMPORT),
    upgrade: (value) => real.upgrade(value),
  };
}
