// Taking a value apart records the use in every input and resource that it may be.

import { cached } from "../cached.js";
import { keysOf, seek } from "./seek.js";
import { Container, collectionOf, type Form, NOTHING, type Origin, oneOf, Trace } from "./trace.js";
import { Usage } from "./usage.js";
import { compare } from "./uses.js";

const just = (form: Form): Trace => new Trace(NOTHING.origins, [form], [], true);

function partOf(whole: Trace, pick: (form: Form) => Trace): Trace {
  const part = oneOf(whole.forms.map(pick), [whole]);
  return whole.isExact ? part : part.loosely;
}

/** One for each field, so that an attribute is one origin however often it is read. */
const readOf = cached((field: Usage): Trace => {
  field.isRead = true;
  const declaration = field.parent?.instanceOf;
  return declaration ? new Trace(new Set([{ declaration, attribute: field.step }]), [field]) : just(field);
});

export function attributeOf(trace: Trace, name: string): Trace {
  for (const form of trace.forms) {
    if (form instanceof Container && form.keys !== NOTHING) seek(form.keys, new Trace(NOTHING.origins, [], [name]));
  }
  return partOf(trace, (form) =>
    form instanceof Usage ? readOf(form.field(name)) : (form.fields.get(name) ?? form.others),
  );
}

function elementIn(form: Form, index?: number): Trace {
  if (form instanceof Container) return (index !== undefined && form.fields.get(`${index}`)) || form.elements;
  if (form.instanceOf) return NOTHING;
  form.length = Math.max(form.length, (index ?? 0) + 1);
  return just(form.each());
}

export const elementOf = (trace: Trace): Trace => partOf(trace, (form) => elementIn(form));

export function indexed(collection: Trace, key: Trace): Trace {
  const keys = key.origins.size === 0 ? key.constants : [];
  if (keys.length > 0 && keys.every((name) => typeof name === "string")) {
    const named = oneOf(keys.map((name) => attributeOf(collection, name)));
    return key.isExact ? named : named.loosely;
  }
  compare(key, collection.constants);
  seek(keysOf(collection), key);
  const [index] = keys;
  if (index === undefined) for (const usage of collection.usages) usage.isTable = true;
  return oneOf([partOf(collection, (form) => elementIn(form, typeof index === "number" ? index : undefined))], [key]);
}

/** What a splat goes over: an object counts as its own single element. */
export function splatted(trace: Trace): Trace {
  const isObject = (form: Form): boolean => (form instanceof Usage ? Boolean(form.instanceOf) : form.fields.size > 0);
  return partOf(trace, (form) => (isObject(form) ? just(form) : elementIn(form))).loosely;
}

/** The elements of nested lists, at whatever depth they stop being lists. */
export function flattened(trace: Trace): Trace {
  const leaves: Trace[] = [];
  const levels = new Set([elementOf(trace)]);
  const forms = new Set<Form>();
  for (const level of levels) {
    // Constants are left out, and an input may be a list or a leaf.
    if (!level.isExact || (level.forms.length === 0 && level.constants.length > 0)) leaves.push(NOTHING);
    for (const form of level.forms) {
      if (forms.has(form)) continue;
      forms.add(form);
      if (form instanceof Usage) leaves.push(just(form.element ?? form).loosely);
      else if (form.fields.size > 0) leaves.push(just(form));
      else levels.add(form.others);
    }
  }
  return collectionOf(oneOf(leaves), [trace]);
}

export function decodedFrom(trace: Trace): Trace {
  return partOf(trace, (form) => {
    if (form instanceof Container) return NOTHING;
    form.decoded ??= new Usage(form.owner, form);
    return just(form.decoded);
  });
}

/** What a value was taken from in one step, as far as the value tells. */
export function wholeOf({ origins, usages }: Trace): Trace {
  const isStep = (origin: Origin): boolean =>
    typeof origin !== "string" &&
    "declaration" in origin &&
    usages.some(({ parent, step }) => parent?.instanceOf === origin.declaration && step === origin.attribute);
  const rest = new Set([...origins].filter((origin) => !isStep(origin)));
  const instances = usages.filter(({ instanceOf }) => instanceOf);
  const wholes = usages.flatMap(({ parent }) => parent ?? []);
  return oneOf([new Trace(rest, wholes), ...(instances.length > 0 ? [collectionOf(new Trace(rest, instances))] : [])]);
}
