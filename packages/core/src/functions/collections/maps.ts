import { EMPTY_OBJECT, list, map, object, tuple } from "../../values/build.js";
import { describeType, isNull, isWhollyKnown, typeOf, typesEqual } from "../../values/inspect.js";
import { deepMarks, mark, marksOf, unmark } from "../../values/marks.js";
import { compareStrings, quote } from "../../values/strings.js";
import { innerTypes, listType, mapType, objectType, type Type, tupleType } from "../../values/type.js";
import { Mapping, Null, Sequence, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { ANYTHING, aListOfStrings, aString, aValue, INNER_MARKS, parameterOf } from "../parameters.js";
import { convertArgument, isMapping, kindOf } from "./shapes.js";

const mapRequired = (given: Value): string => `a map or an object is required, not ${describeType(typeOf(given))}`;

const keys = define({
  parameters: [aValue("inputMap", { unknown: true, marks: "inner" })],
  returns: "dynamic",
  body([mapping]) {
    if (mapping instanceof Mapping) return mapping.kind === "map" ? list(mapping.keys, "string") : tuple(mapping.keys);
    const type = typeOf(mapping);
    if (typeof type === "string" || !isMapping(type.kind)) throw invalidArgument(0, mapRequired(mapping));
    return type.kind === "object" ? tuple([...type.attributes.keys()]) : new Unknown(listType("string"));
  },
});

function valuesType([mapping]: readonly [Value, ...Value[]]): Type {
  const type = typeOf(mapping);
  if (typeof type === "string" || !isMapping(type.kind)) throw callFailed(mapRequired(mapping));
  return type.kind === "map" ? listType(type.element) : tupleType(innerTypes(type));
}

const values = define({
  parameters: [aValue("mapping", INNER_MARKS)],
  returns: valuesType,
  body([mapping]) {
    if (!(mapping instanceof Mapping)) throw callFailed(mapRequired(mapping));
    return new Sequence(mapping.kind === "map" ? "list" : "tuple", mapping.values, mapping.elementType);
  },
});

function lookupUnknown(mapping: Value, key: string | Unknown, fallback: Value | undefined): Unknown {
  const type = typeOf(mapping);
  if (typeof type === "string" || !isMapping(type.kind)) throw invalidArgument(0, mapRequired(mapping));
  if (type.kind === "map") {
    if (fallback !== undefined) convertArgument(fallback, type.element, 2);
    return new Unknown(type.element);
  }
  if (key instanceof Unknown || type.kind !== "object") return UNKNOWN;
  const found = type.attributes.get(key) ?? (fallback === undefined ? undefined : typeOf(fallback));
  if (found) return new Unknown(found);
  throw invalidArgument(0, `the object has no attribute ${quote(key)}, and no default is given`);
}

const lookup = define({
  parameters: [
    aValue("inputMap", { unknown: true, marks: "inner" }),
    aString("key", { unknown: true, marks: "inner" }),
  ],
  rest: aValue("default", ANYTHING),
  returns: ([mapping, key, fallback]) => lookupUnknown(mapping, key, fallback).type,
  nullable: true,
  body(args) {
    if (args.length > 3) throw callFailed("it takes a map, a key and at most one default");
    const [mapping, key, given] = args;
    if (!(mapping instanceof Mapping) || key instanceof Unknown) return lookupUnknown(mapping, key, given);
    const isMap = mapping.kind === "map";
    const fallback = isMap && given !== undefined ? convertArgument(given, mapping.elementType, 2) : given;
    const found = mapping.get(key) ?? fallback;
    if (found !== undefined) return found;
    const problem = `there is no key ${quote(key)}, and no default is given`;
    throw isMap ? callFailed(problem) : invalidArgument(0, problem);
  },
});

function mergedType(args: readonly Value[]): Type {
  const attributes: (readonly [string, Type])[] = [];
  let keysKnown = true;
  for (const argument of args) {
    const type = typeOf(argument);
    if (type === "dynamic") return type;
    if (typeof type === "string" || !isMapping(type.kind)) throw callFailed(mapRequired(argument));
    const bare = unmark(argument);
    if (bare instanceof Null) continue;
    if (type.kind === "object") for (const attribute of type.attributes) attributes.push(attribute);
    else if (bare instanceof Mapping) for (const key of bare.keys) attributes.push([key, bare.elementType]);
    else keysKnown = false;
  }
  const [first, ...others] = args.map(typeOf);
  if (first && others.every((type) => typesEqual(type, first))) return first;
  return keysKnown ? objectType(new Map(attributes)) : "dynamic";
}

/** Both have their keys in order, so one pass is enough. */
function overlaid(base: Mapping, over: Mapping): Mapping {
  if (over.keys.length === 0) return base;
  if (base.keys.length === 0 || base.keys === over.keys) return over;
  const keys: string[] = [];
  const values: Value[] = [];
  for (let left = 0, right = 0; left < base.keys.length || right < over.keys.length; ) {
    const [baseKey, overKey] = [base.keys[left], over.keys[right]];
    const order = baseKey === undefined ? 1 : overKey === undefined ? -1 : compareStrings(baseKey, overKey);
    keys.push((order < 0 ? baseKey : overKey) as string);
    values.push((order < 0 ? base.values[left] : over.values[right]) as Value);
    if (order <= 0) left++;
    if (order >= 0) right++;
  }
  return new Mapping("object", keys, values, "dynamic");
}

/** Terraform stops checking types at the first untyped null, and then takes whatever has only strings for keys. */
function asMergeable(argument: Value, args: readonly Value[]): Mapping {
  mergedType(args);
  if (argument instanceof Sequence) {
    const { items, kind } = argument;
    if (items.every((item) => kind === "set" && typeof item === "string")) {
      return new Mapping("object", items as readonly string[], items, "dynamic");
    }
  }
  throw callFailed(mapRequired(argument));
}

const merge = define({
  parameters: [],
  rest: aValue("maps", { null: true, untyped: true, marks: "all" }),
  returns: mergedType,
  body(args) {
    let merged = EMPTY_OBJECT;
    let marks = 0;
    for (const argument of args) {
      const bare = unmark(argument);
      if (bare instanceof Null) {
        if (bare.type !== "dynamic" && !isMapping(kindOf(bare))) mergedType(args);
        continue;
      }
      merged = overlaid(merged, bare instanceof Mapping ? bare : asMergeable(bare, args));
      marks |= marksOf(argument);
    }
    const type = args.every((argument) => kindOf(unmark(argument)) === "map" || isNull(argument))
      ? mergedType(args)
      : "dynamic";
    if (typeof type === "string" || type.kind !== "map") {
      if (args.every(isNull) && innerTypes(type).length > 0) throw callFailed("every object is null");
      return mark(
        merged.kind === "object" ? merged : new Mapping("object", merged.keys, merged.values, "dynamic"),
        marks,
      );
    }
    return mark(new Mapping("map", merged.keys, merged.values, type.element), marks);
  },
});

function keyList({ items }: Sequence, count: number): string[] {
  if (items.length !== count) throw callFailed(`there are ${items.length} keys and ${count} values`);
  if (items.some(isNull)) throw callFailed("a key is null");
  return items.map(unmark) as string[];
}

function zippedType([keys, values]: readonly [Sequence | Unknown, Value, ...Value[]]): Type {
  const type = typeOf(values);
  if (typeof type !== "string" && type.kind === "list") return mapType(type.element);
  if (typeof type === "string" || type.kind !== "tuple") throw callFailed("the values must be a list or a tuple");
  if (keys instanceof Unknown || !isWhollyKnown(keys)) return "dynamic";
  const names = keyList(keys, type.elements.length);
  return objectType(new Map(names.map((name, position) => [name, type.elements[position] as Type])));
}

const zipmap = define({
  parameters: [aListOfStrings("keys", INNER_MARKS), aValue("values", INNER_MARKS)],
  returns: zippedType,
  body([keys, values]) {
    if (!(values instanceof Sequence) || values.kind === "set" || !isWhollyKnown(keys)) {
      return new Unknown(zippedType([keys, values]));
    }
    const entries = keyList(keys, values.items.length).map((key, at) => [key, values.items[at] as Value] as const);
    return mark(values.kind === "list" ? map(entries, values.elementType) : object(entries), deepMarks(keys));
  },
});

const STRING_LISTS = mapType(listType("string"));

const transpose = define({
  parameters: [parameterOf<Mapping>(STRING_LISTS)("values")],
  returns: STRING_LISTS,
  body([lists], { dialect }) {
    if (!isWhollyKnown(lists)) return new Unknown(STRING_LISTS);
    const keysByItem = new Map<string, string[]>();
    for (const [key, items] of lists.entries()) {
      if (!(items instanceof Sequence) || items.items.some(isNull)) {
        const problem = `the list for ${quote(key)} is null or holds a null`;
        throw dialect === "opentofu" ? invalidArgument(0, problem) : callFailed(problem);
      }
      for (const item of items.items as readonly string[]) {
        const found = keysByItem.get(item);
        if (found) found.push(key);
        else keysByItem.set(item, [key]);
      }
    }
    return map(
      Array.from(keysByItem, ([item, found]) => [item, list(found, "string")] as const),
      listType("string"),
    );
  },
});

export const mapFunctions: FunctionTable = { keys, lookup, merge, transpose, values, zipmap };
