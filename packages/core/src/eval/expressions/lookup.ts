import type { Label } from "../../labels.js";
import { ConversionError, convert } from "../../values/convert.js";
import { describeType, isKnown, typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { Num } from "../../values/number.js";
import { kindOfType, type Type } from "../../values/type.js";
import { Mapping, Marked, Null, Sequence, UNKNOWN, Unknown, type Unmarked, type Value } from "../../values/value.js";
import type { Frame } from "./frame.js";

/** Why an attribute or an element could not be read. */
export class Miss {
  constructor(
    readonly label: Label,
    readonly detail: string,
  ) {}
}

const invalidIndex = (detail: string): Miss => new Miss("invalid-index", detail);
const noAttribute = (name: string): Miss =>
  new Miss("unsupported-attribute", `This object has no attribute "${name}".`);

const NO_SUCH_KEY = invalidIndex("No element has this key.");

/** `source.name` */
export function attributeOf(source: Value, name: string): Value | Miss {
  if (source instanceof Mapping) {
    const found = source.get(name);
    if (found !== undefined) return found;
    return source.kind === "map"
      ? new Miss("missing-map-element", `This map has no key "${name}".`)
      : noAttribute(name);
  }
  if (source instanceof Marked) {
    const found = attributeOf(source.value, name);
    return found instanceof Miss ? found : mark(found, source.marks);
  }
  if (source instanceof Null) {
    return new Miss("attempt-to-get-attribute-from-null-value", `This is null, so it has no attribute "${name}".`);
  }
  const type = source instanceof Sequence ? undefined : typeOf(source);
  if (type === "dynamic") return UNKNOWN;
  if (typeof type === "object" && type.kind === "map") return new Unknown(type.element);
  if (typeof type === "object" && type.kind === "object") {
    const attribute = type.attributes.get(name);
    return attribute === undefined ? noAttribute(name) : new Unknown(attribute);
  }
  const advice = typeof type === "string" ? "" : ` Choose an element first, or write [*].${name} for all of them.`;
  return new Miss("unsupported-attribute", `A ${kindOf(source)} has no attributes.${advice}`);
}

const kindOf = (value: Unmarked): string =>
  value instanceof Sequence || value instanceof Mapping ? value.kind : kindOfType(typeOf(value));

/** `source[key]` */
export function elementOf(source: Value, key: Value, frame: Frame): Value | Miss {
  if (source instanceof Sequence && source.kind !== "set" && key instanceof Num) return itemAt(source.items, key);
  if (source instanceof Mapping && typeof key === "string") return source.get(key) ?? NO_SUCH_KEY;
  const [collection, bareKey] = [unmark(source), unmark(key)];
  const found = lookUp(collection, bareKey, frame);
  if (found instanceof Miss) return found;
  // Terraform drops the marks of a key into an object, and of a key that may or may not be there.
  const kind = kindOf(collection);
  const keepsKeyMarks = isKnown(bareKey) && (kind === "tuple" || (kind !== "object" && isKnown(collection)));
  return mark(found, marksOf(source) | (keepsKeyMarks ? marksOf(key) : 0));
}

function itemAt<Item>(items: readonly Item[], index: Num): Item | Miss {
  const item = index.big ? undefined : items[index.value];
  if (item !== undefined) return item;
  if (!index.isInteger || index.sign < 0) return invalidIndex("An index is a whole number, counted from 0.");
  return invalidIndex(items.length === 0 ? "The collection is empty." : "The index is past the last element.");
}

function lookUp(collection: Unmarked, given: Unmarked, frame: Frame): Value | Miss {
  if (collection instanceof Null)
    return new Miss("attempt-to-index-null-value", "This is null, so it has no elements.");
  if (given instanceof Null) return invalidIndex("A key cannot be null.");
  const kind = kindOf(collection);
  if (kind === "dynamic" || typeOf(given) === "dynamic") return UNKNOWN;
  if (kind === "set") return invalidIndex("The elements of a set have no index or key. Use a loop, or tolist().");
  if (kind === "string" || kind === "number" || kind === "bool") {
    return invalidIndex(`A ${describeType(kind)} has no elements.`);
  }
  const key = convert(given, kind === "list" || kind === "tuple" ? "number" : "string");
  if (key instanceof ConversionError) return invalidIndex(`This is no key for a ${kind}: ${key.message}.`);
  if (collection instanceof Unknown) return unknownElement(collection.type, key, frame);
  return key instanceof Unknown
    ? new Unknown((collection as Sequence | Mapping).elementType)
    : elementOf(collection, key, frame);
}

function unknownElement(type: Type, key: Value, frame: Frame): Value | Miss {
  if (typeof type === "string") return UNKNOWN;
  if (type.kind === "object") {
    if (typeof key !== "string" || frame.scope?.host.dialect === "opentofu") return UNKNOWN;
    const attribute = type.attributes.get(key);
    return attribute === undefined ? NO_SUCH_KEY : new Unknown(attribute);
  }
  if (type.kind !== "tuple") return new Unknown(type.element);
  const element = key instanceof Num ? itemAt(type.elements, key) : "dynamic";
  return element instanceof Miss ? element : new Unknown(element);
}
