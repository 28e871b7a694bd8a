import type { Call } from "../syntax/ast.js";
import type { Declaration } from "./site.js";
import { type Constant, Usage } from "./usage.js";

/** A resource or data source that an expression reads. */
export interface Read {
  readonly declaration: Declaration;
  readonly attribute: string | undefined;
}

/** The name of a root variable, a read, or the call of a provider's function or of one that reads files. */
export type Origin = string | Read | Call;

/** An object or a collection that the configuration builds. */
export class Container {
  #elements: Trace | undefined;

  constructor(
    readonly fields: ReadonlyMap<string, Trace>,
    /** The elements whose keys are not known. */
    readonly others: Trace,
    /** The parts of data sources' answers that their keys may be. */
    readonly keys: Trace = NOTHING,
  ) {}

  get elements(): Trace {
    this.#elements ??= oneOf([...this.fields.values(), this.others]);
    return this.#elements;
  }
}

export type Form = Usage | Container;

const NONE: readonly never[] = [];

/** Where the value of an expression comes from, as far as its text tells. */
export class Trace {
  constructor(
    /** Everything that can change the value. */
    readonly origins: ReadonlySet<Origin>,
    /** All that the value may be, unless it is newly computed. */
    readonly forms: readonly Form[] = NONE,
    /** The constants that the value is or holds; for a table, its keys. */
    readonly constants: readonly Constant[] = NONE,
    /** The value is null, or one of its forms or constants, and never anything else. A proof needs this. */
    readonly isExact = false,
  ) {}

  /** The same, of a value that may have been converted or may be something else. */
  get loosely(): Trace {
    return this.isExact ? new Trace(this.origins, this.forms, this.constants) : this;
  }

  /** The parts of inputs and of resources that the value may be. */
  get usages(): Usage[] {
    return this.forms.filter((form) => form instanceof Usage);
  }

  /** Those that its elements may be, where the configuration gathers them. */
  get held(): Usage[] {
    return this.forms.flatMap((form) => (form instanceof Container ? form.others.usages : []));
  }

  /** The parts of inputs that the value may be. */
  get is(): Usage[] {
    return this.usages.filter(isInput);
  }

  /** The parts of inputs that its elements may be. */
  get holds(): Usage[] {
    return this.held.filter(isInput);
  }

  /** The resources that the value is one or all of the instances of. */
  get instances(): Declaration[] {
    return [...this.usages, ...this.held].flatMap(({ instanceOf }) => instanceOf ?? NONE);
  }
}

/** A string that a template joins from these. */
export class JoinedTrace extends Trace {
  constructor(readonly parts: readonly Trace[]) {
    super(originsOf(parts));
  }
}

const isInput = ({ owner }: Usage): boolean => typeof owner === "string";

export const NOTHING = new Trace(new Set());

/** Bounds the work on a configuration that doubles its values at every step. */
const MAX_FORMS = 256;

function distinct<T>(traces: readonly Trace[], listIn: (trace: Trace) => readonly T[]): readonly T[] {
  let all: readonly T[] = NONE;
  for (const trace of traces) {
    const list = listIn(trace);
    if (list.length === 0) continue;
    if (all !== NONE) return [...new Set(traces.flatMap(listIn))];
    all = list;
  }
  return all;
}

/** Most expressions add no origin, so a set is copied only when it has to grow. */
export function originsOf(traces: readonly Trace[]): ReadonlySet<Origin> {
  let all = NOTHING.origins;
  let copy: Set<Origin> | undefined;
  for (const { origins } of traces) {
    if (all.size === 0) all = origins;
    if (origins === all) continue;
    for (const origin of origins) {
      if (all.has(origin)) continue;
      copy ??= new Set(all);
      all = copy.add(origin);
    }
  }
  return all;
}

/** A new value, computed from these. */
export function computedFrom(traces: readonly Trace[]): Trace {
  const origins = originsOf(traces);
  return origins.size === 0 ? NOTHING : new Trace(origins);
}

/** Any one of `choices`, picked by `deciders`. */
export function oneOf(choices: readonly Trace[], deciders: readonly Trace[] = NONE): Trace {
  let forms = distinct(choices, ({ forms }) => forms);
  const isExact = forms.length <= MAX_FORMS && choices.every((choice) => choice.isExact);
  if (forms.length > MAX_FORMS) {
    forms = forms.filter((form) => form instanceof Usage || form.elements.origins.size > 0).slice(0, MAX_FORMS);
  }
  return new Trace(
    originsOf(deciders.concat(choices)),
    forms,
    distinct(choices, ({ constants }) => constants),
    isExact,
  );
}

const NO_FIELDS: ReadonlyMap<string, Trace> = new Map();

export function collectionOf(
  elements: Trace,
  deciders: readonly Trace[] = NONE,
  constants?: readonly Constant[],
  keys?: Trace,
): Trace {
  return new Trace(originsOf([...deciders, elements]), [new Container(NO_FIELDS, elements, keys)], constants, true);
}

export function objectOf(fields: ReadonlyMap<string, Trace>, others = NOTHING): Trace {
  return new Trace(originsOf([...fields.values(), others]), [new Container(fields, others)], NONE, true);
}

export function variablesIn(origins: Iterable<Origin>): string[] {
  return [...origins].filter((origin) => typeof origin === "string");
}

export function readsIn(origins: Iterable<Origin>): Read[] {
  return [...origins].filter((origin) => typeof origin !== "string" && "declaration" in origin);
}

export function callsIn(origins: Iterable<Origin>): Call[] {
  return [...origins].filter((origin) => typeof origin !== "string" && "args" in origin);
}
