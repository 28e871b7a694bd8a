import { cached } from "@tfsim/core/cached.js";
import { object } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL, Null, type Value } from "@tfsim/core/values/value.js";
import type { ValuePath } from "@tfsim/events/events.js";
import { isEmptyCollection } from "../generic/values.js";
import type { ManagedType } from "../provider.js";

/** What a real provider planned for one instance. */
export interface RecordedChange {
  readonly action: "no-op" | "create" | "update" | "replace";
  /** Data with no types: unknown where only the apply can tell, and marked where it is sensitive. */
  readonly after: Mapping;
  readonly replacePaths: readonly ValuePath[];
}

/** Whether a configuration leaves an attribute or a block to the provider. */
export function isUnset({ schema }: ManagedType, config: Mapping, name: string): boolean {
  const written = config.get(name) ?? NULL;
  return written instanceof Null || (schema.blocks.has(name) && isEmptyCollection(written));
}

/** A recorded change, with the configuration that it was the answer to. */
export class Decision {
  /** The attributes that the plan knows, as a type would hold them. */
  readonly knownFor = cached((type: ManagedType): Mapping => {
    const known = object(this.after.entries().filter(([, value]) => isWhollyKnown(value)));
    return object(
      type
        .upgrade(known)
        .entries()
        .filter(([name]) => known.get(name) !== undefined),
    );
  });
  readonly after: Mapping;
  /** tfsim's own idea of the provider refused to plan what the real one planned. */
  wasRefused = false;

  constructor(
    readonly change: RecordedChange,
    private readonly asked: Mapping,
    private readonly type: ManagedType,
  ) {
    this.after = unmarkDeep(change.after) as Mapping;
  }

  /** Whether an argument is just as the real provider was given it. */
  isSame(type: ManagedType, config: Mapping, name: string): boolean {
    const asked = this.asked.get(name);
    return asked === undefined ? isUnset(type, config, name) : identical(asked, config.get(name) as Value);
  }

  /** Whether a configuration differs from the plan's only in what was unknown then. */
  isAbout(type: ManagedType, config: Mapping): boolean {
    // Each version of a module has types of its own. The cause of a change may be the new one's provider.
    if (type !== this.type && this.change.action !== "no-op") return false;
    const isLacking = ([name, asked]: readonly [string, Value]): boolean =>
      config.get(name) === undefined && !(asked instanceof Null || isEmptyCollection(asked));
    return (
      config.keys.every((name) => this.isSame(type, config, name) || !isWhollyKnown(this.asked.get(name) ?? NULL)) &&
      !this.asked.entries().some(isLacking)
    );
  }
}
