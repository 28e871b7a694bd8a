import { applyConstraint, type TypeConstraint } from "@tfsim/core/values/constraint.js";
import { ConversionError } from "@tfsim/core/values/convert.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import { Num } from "@tfsim/core/values/number.js";
import { isCollectionType } from "@tfsim/core/values/type.js";
import { NULL, type Value } from "@tfsim/core/values/value.js";
import { anyNumber, anySize, below } from "../logic/amount.js";
import { and, choice, type Formula, holds, not } from "../logic/formula.js";
import { Place, type PlaceStep } from "../logic/place.js";
import { distinct, reordered, selected } from "./collections.js";
import { anything, either, type Facets, Symbolic } from "./symbolic.js";
import { constant, kindFor, nameOf, record, tupleOf } from "./values.js";

export const ANY: TypeConstraint = { type: "dynamic" };

function constraintAt({ type, defaults }: TypeConstraint, step: PlaceStep): TypeConstraint {
  if (typeof type === "string") return ANY;
  if (isCollectionType(type)) return { type: type.element, defaults: defaults?.element };
  const inner = type.kind === "object" ? type.attributes.get(String(step)) : type.elements[Number(step)];
  return { type: inner ?? "dynamic", defaults: defaults?.children?.get(step ?? "") };
}

/** What an attribute is when it is left out. Nothing if it is required. */
function fallbackAt({ type, defaults }: TypeConstraint, name: string): Value | undefined {
  const isOptional = typeof type !== "string" && type.kind === "object" && type.optional?.has(name);
  return isOptional ? (defaults?.values?.get(name) ?? NULL) : undefined;
}

/** A part of the root module's inputs. With `takesNull` false, null stands for its default. */
export function input(place: Place, constraint: TypeConstraint, takesNull: boolean): Symbolic {
  const { type } = constraint;
  const whenNull = takesNull && holds({ kind: "null", place });
  const partAt = (step: PlaceStep): Symbolic => {
    const fallback = typeof step === "string" ? fallbackAt(constraint, step) : undefined;
    const plain: Json | undefined = fallback === undefined ? undefined : toPlain(fallback);
    const part = new Place(place, step, plain);
    part.expectsNull = plain === null;
    return input(part, constraintAt(constraint, step), fallback === undefined || isNull(fallback));
  };
  const common: Facets = { kind: kindFor(type), isNull: () => whenNull };
  if (typeof type !== "string" && type.kind === "object")
    return new Symbolic({ ...record([...type.attributes.keys()], partAt), ...common });
  if (typeof type !== "string" && type.kind === "tuple")
    return new Symbolic({ ...tupleOf(type.elements.map((_, index) => partAt(index))), ...common });
  const is = (value: string | true): Formula => holds({ kind: "is", place, value });
  const self: Symbolic = new Symbolic({
    ...common,
    number: () => anyNumber(place),
    size: () => anySize(place),
    isText: is,
    ...(type !== "string" && { isTrue: () => is(true) }),
    has: (key) => {
      const name = nameOf(key);
      if (name === undefined) return undefined;
      if (type === "dynamic" && key.constant instanceof Num) return and(below(key.number(), self.size()), choice());
      return and(self.isFilled(), holds({ kind: "has", place, key: name }));
    },
    at: (key) => partAt(key.constant instanceof Num && self.kind !== "map" ? key.constant.value : nameOf(key)),
  });
  return self;
}

/** The value that a called module's variable has, once what was passed is converted to its type. */
export function converted(value: Symbolic, constraint: TypeConstraint): Symbolic {
  const { type } = constraint;
  const { cases } = value.facets;
  if (type === "dynamic") return value;
  if (value.constant !== undefined) {
    const result = applyConstraint(value.constant, constraint);
    return result instanceof ConversionError ? anything() : constant(result);
  }
  if (cases) return either(cases.when, converted(cases.first, constraint), converted(cases.second, constraint));
  const kind = kindFor(type);
  const common: Facets = { kind, isNull: () => value.isNull() };
  if (typeof type === "string") {
    if (kind === value.kind) return value;
    const isText = type === "string" && value.kind === undefined;
    return new Symbolic({
      ...common,
      isTrue: () => value.isTrue(),
      number: () => value.number(),
      ...(isText && { size: () => value.size(), isText: (text) => value.isText(text) }),
    });
  }
  if (type.kind === "object") {
    const attribute = (name: string): Symbolic => {
      const [key, inner, fallback] = [constant(name), constraintAt(constraint, name), fallbackAt(constraint, name)];
      const given = converted(value.at(key), inner);
      if (fallback === undefined) return given;
      return either(and(value.has(key), not(given.isNull())), given, converted(constant(fallback), inner));
    };
    return new Symbolic({ ...record([...type.attributes.keys()], attribute), ...common });
  }
  if (type.kind === "tuple") return new Symbolic(common);
  const element = constraintAt(constraint, undefined);
  const known = new Map<string, Symbolic>();
  const convertedElement = (given: Symbolic): Symbolic => {
    const result = known.get(given.id) ?? converted(given, element);
    known.set(given.id, result);
    return result;
  };
  if (type.kind === "map") {
    const { facets } = selected(value, "map", ({ key, value: part }) => ({ key, value: convertedElement(part) }));
    return new Symbolic({
      ...facets,
      ...common,
      has: (key) => value.has(key),
      at: (key) => convertedElement(value.at(key)),
    });
  }
  const source = value.kind === "set" ? reordered(value) : value;
  const items = selected(source, "list", ({ value: part }) => ({ key: undefined, value: convertedElement(part) }));
  const whole = type.kind === "list" || value.kind === "set" ? items : distinct(items, "set");
  return new Symbolic({ ...whole.facets, ...common });
}
