import type { Declaration } from "./site.js";

/** What a module does with an input, or with one part of it. */
export class Usage {
  /** Attributes and keys that are read by name. */
  readonly fields = new Map<string, Usage>();
  element: Usage | undefined;
  /** What it is compared against, and the keys of the tables that it indexes. */
  readonly literals = new Set<string | number | boolean>();
  /** The arguments that it is assigned to, and the functions that it is passed to. */
  readonly names = new Set<string>();
  /** Regular expressions that it is matched against. */
  readonly patterns = new Set<string>();

  field(name: string): Usage {
    const usage = this.fields.get(name) ?? new Usage();
    this.fields.set(name, usage);
    return usage;
  }

  allLiterals(): (string | number | boolean)[] {
    const parts = [...this.fields.values(), ...(this.element ? [this.element] : [])];
    return [...this.literals, ...this.fields.keys(), ...parts.flatMap((part) => part.allLiterals())];
  }

  each(): Usage {
    this.element ??= new Usage();
    return this.element;
  }
}

/** A resource or data source that an expression reads. */
export interface Read {
  readonly declaration: Declaration;
  readonly attribute: string | undefined;
}

/** The name of a root variable, or a read. */
export type Origin = string | Read;

/** Where the value of an expression comes from, as far as its text tells. */
export interface Trace {
  /** Everything that can change the value. */
  readonly origins: ReadonlySet<Origin>;
  /** The parts of inputs that the value may be. */
  readonly is: readonly Usage[];
  /** The parts of inputs that its elements may be. */
  readonly holds: readonly Usage[];
  /** The resources that the value is one or all of the instances of. */
  readonly instances: readonly Declaration[];
  /** The constants that the value is or holds; for a table, its keys. */
  readonly constants: readonly (string | number | boolean)[];
}

export const NOTHING: Trace = { origins: new Set(), is: [], holds: [], instances: [], constants: [] };

export function originsOf(traces: readonly Trace[]): ReadonlySet<Origin> {
  const sets = traces.map(({ origins }) => origins).filter(({ size }) => size > 0);
  if (sets.length <= 1) return sets[0] ?? NOTHING.origins;
  const union = new Set<Origin>();
  for (const set of sets) for (const origin of set) union.add(origin);
  return union;
}

/** A new value, computed from these. */
export function computedFrom(traces: readonly Trace[]): Trace {
  const origins = originsOf(traces);
  return origins.size === 0 ? NOTHING : { ...NOTHING, origins };
}

/** Any one of `choices`, picked by `deciders`. */
export function oneOf(choices: readonly Trace[], deciders: readonly Trace[] = []): Trace {
  const all = <T>(part: (trace: Trace) => readonly T[]): T[] => [...new Set(choices.flatMap(part))];
  return {
    origins: originsOf([...choices, ...deciders]),
    is: all(({ is }) => is),
    holds: all(({ holds }) => holds),
    instances: all(({ instances }) => instances),
    constants: all(({ constants }) => constants),
  };
}

export function elementOf({ origins, is, holds, instances }: Trace): Trace {
  return { ...NOTHING, origins, instances, is: [...is.map((usage) => usage.each()), ...holds] };
}

export function variablesIn(origins: Iterable<Origin>): string[] {
  return [...origins].filter((origin) => typeof origin === "string");
}

export function readsIn(origins: Iterable<Origin>): Read[] {
  return [...origins].filter((origin) => typeof origin !== "string");
}
