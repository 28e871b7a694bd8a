// A value on which the caller's own expressions work, made as far as possible of what the caller passed.
import { cached } from "@tfsim/core/cached.js";
import { EACH, type Hint, Usage } from "@tfsim/core/flow/usage.js";
import { object, tuple } from "@tfsim/core/values/build.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { unknownNotNull } from "@tfsim/core/values/refine.js";
import { Mapping, Null, Sequence, Unknown, type Value } from "@tfsim/core/values/value.js";
import { singular } from "../forms/by-name.js";
import { WORDS } from "../forms/sample.js";
import { kindByName, MAX_INVENTED_ELEMENTS } from "../infer/conclude.js";

/** Callers take a subnet for each of up to three zones without counting them. */
const LIST_LENGTH = 3;

/** One place within an output. */
export interface Part {
  readonly usage: Usage;
  readonly name: string;
  /** Tells it from every other part of the output. */
  readonly path: string;
}

/** Invents a string, a number or a bool. */
export type Leaves = (part: Part, kind: "string" | "number" | "bool") => Value;

/** An object that has whatever key it is asked for, since the real module's keys are not known. */
export class OpenTable extends Mapping {
  constructor(
    listed: Mapping,
    private readonly invent: (key: string) => Value,
  ) {
    super("object", listed.keys, listed.values, "dynamic");
  }

  override get(key: string): Value {
    return super.get(key) ?? this.invent(key);
  }
}

const fieldsRead = cached(({ fields }: Usage) => [...fields].filter(([, { isRead }]) => isRead));

/** What the caller's expressions prove. A list comes before a map, since `for_each` takes a list that is made a set. */
function provenKind(usage: Usage): "object" | "list" | "map" | "collection" | "string" | "number" | "bool" | undefined {
  if (fieldsRead(usage).length > 0) return "object";
  const collection = (["list", "map"] as const).find((hint) => usage.hints.has(hint));
  if (collection || usage.element) return collection ?? "collection";
  return usage.decoded ? "string" : (["bool", "number", "string"] as const).find((hint) => usage.hints.has(hint));
}

const fieldOf = ({ usage, path }: Part, name: string): Part => ({
  usage: usage.field(name),
  name,
  path: `${path}.${name}`,
});

const plainElement = cached((usage: Usage) => new Usage(usage.owner, usage, EACH));

function elementOf({ usage, name, path }: Part, key: string | number): Part {
  return { usage: usage.element ?? plainElement(usage), name: singular(name), path: `${path}[${key}]` };
}

/** By its own name, unless it is passed on as something like tags, or as one id. */
function likelyKind({ usage, name }: Part): Hint {
  if ([...usage.names].some((other) => /_(?:id|arn)$/.test(other))) return "string";
  return [...usage.names].some((other) => kindByName(other) === "map") ? "map" : (kindByName(name) ?? "string");
}

export function invented(part: Part, leaves: Leaves): Value {
  const { usage } = part;
  const kind = provenKind(usage) ?? likelyKind(part);
  if (usage.decoded) {
    const inner = invented({ ...part, usage: usage.decoded }, leaves);
    return isWhollyKnown(inner) ? toJsonText(inner) : unknownNotNull("string");
  }
  if (kind === "string" || kind === "number" || kind === "bool") return leaves(part, kind);
  const element = (key: string | number): Value => invented(elementOf(part, key), leaves);
  if (kind === "list" || (kind === "collection" && !usage.isTable)) {
    const length = Math.min(Math.max(usage.length, LIST_LENGTH), MAX_INVENTED_ELEMENTS);
    return tuple(Array.from({ length }, (_, index) => element(index)));
  }
  const fields = fieldsRead(usage).map(([key]) => [key, invented(fieldOf(part, key), leaves)] as const);
  const keys = fields.length === 0 && usage.element ? WORDS.slice(0, 1) : [];
  const listed = object([...fields, ...keys.map((key) => [key, element(key)] as const)]);
  return usage.isTable ? new OpenTable(listed, element) : listed;
}

/** `given`, with the attributes that the caller reads and it lacks. What is of another kind altogether is invented. */
export function completed(given: Value, part: Part, leaves: Leaves): Value {
  const [value, kind] = [unmark(given), provenKind(part.usage)];
  if (kind === undefined || value instanceof Unknown || value instanceof Null) return given;
  const isCollection = kind === "object" || kind === "list" || kind === "map" || kind === "collection";
  if (!(value instanceof Mapping || value instanceof Sequence)) return isCollection ? invented(part, leaves) : given;
  const isSet = value.kind === "set" && kind === "map";
  const fits = value instanceof Mapping ? kind !== "list" : kind === "list" || kind === "collection" || isSet;
  if (!isCollection || !fits) return invented(part, leaves);
  const element = (item: Value, key: string | number): Value => completed(item, elementOf(part, key), leaves);
  if (value instanceof Sequence) return mark(isSet ? value : tuple(value.items.map(element)), marksOf(given));
  const entries = new Map(value.entries().map(([key, item]) => [key, element(item, key)]));
  for (const [key] of fieldsRead(part.usage)) {
    const held = value.get(key);
    entries.set(
      key,
      held === undefined ? invented(fieldOf(part, key), leaves) : completed(held, fieldOf(part, key), leaves),
    );
  }
  return mark(object(entries), marksOf(given));
}
