import type { Json } from "@tfsim/core/values/json.js";
import type { Section } from "../knowledge/model.js";

/** What the way in which a value is used says of its type. */
export type Hint = "string" | "number" | "bool" | "list" | "map";

/** What a module does with the objects of one type, or with a part of them. */
export class Usage {
  /** How it is written in a configuration, if it is. */
  readonly written = new Set<"argument" | "block">();
  isRead = false;
  /** Its type, when a test shows it. */
  type: Json | undefined;
  /** A test expects it to be null. */
  mayBeNull = false;
  readonly hints = new Set<Hint>();
  /** Its attributes, and for a block type those of each block. */
  readonly parts = new Map<string, Usage>();
  /** Its elements, when it is indexed or looped over. */
  element: Usage | undefined;
  /** One more than the highest index that is written as a literal. */
  length = 0;
  /** What `jsondecode` or `yamldecode` makes of it. */
  decoded: Usage | undefined;

  constructor(readonly isWholeObject = false) {}

  part(name: string): Usage {
    const part = this.parts.get(name) ?? new Usage();
    this.parts.set(name, part);
    return part;
  }

  /** A block type's elements have its own parts, so that what is read of them meets what is written. */
  each(): Usage {
    if (this.written.has("block")) return this;
    this.element ??= new Usage();
    return this.element;
  }
}

/** The usage of every type in a configuration. */
export class UsageIndex {
  readonly #all = new Usage();

  /** Every type, and every part of one. */
  all(): Usage[] {
    const found = [this.#all];
    for (const { parts } of found) found.push(...parts.values());
    return found;
  }

  settings(source: string): Usage {
    return this.#all.part(source);
  }

  type(source: string, section: Section, type: string): Usage {
    const key = `${source} ${section} ${type}`;
    const usage = this.#all.parts.get(key) ?? new Usage(true);
    this.#all.parts.set(key, usage);
    return usage;
  }
}
