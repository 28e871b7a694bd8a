import type { Type } from "../values/type.js";
import type { Declaration } from "./site.js";
import type { Trace } from "./trace.js";

export type Constant = string | number | boolean;

/** What the way in which a value is used says of its type. */
export type Hint = "string" | "number" | "bool" | "list" | "map";

/** The step from a collection to any of its elements. */
export const EACH = "*";

/** The workspace is an input too, under a name that no variable can have. */
export const WORKSPACE = "terraform.workspace";

/** The place in a resource's arguments that a value is put in as it is. */
export interface Feed {
  readonly declaration: Declaration;
  /** The names of blocks and of the argument, then the keys, or `EACH`, within its value. */
  readonly path: readonly string[];
}

/** What a configuration does with an input or a resource, or with one part of either. */
export class Usage {
  /** Attributes, keys and blocks that are named. */
  readonly fields = new Map<string, Usage>();
  /** Its elements, when it is indexed or looped over. */
  element: Usage | undefined;
  /** What `jsondecode` or `yamldecode` makes of it. */
  decoded: Usage | undefined;
  /** The keys of a table in the answer of a data source. */
  key: Usage | undefined;
  /** In the answer of a data source: what is looked for among the values that it takes. */
  readonly sought: Trace[] = [];
  /** In the answer of a data source: the lists that `split` makes of it, by separator. */
  pieces: Map<string, Usage> | undefined;
  /** How a body sets it. In JSON, only a schema can tell which. */
  readonly written = new Set<"argument" | "block" | "either">();
  isRead = false;
  isTestedForNull = false;
  /** It is indexed by a key that is not written out. */
  isTable = false;
  /** One more than the highest index that is written as a literal. */
  length = 0;
  readonly hints = new Set<Hint>();
  /** The types that variables of called modules convert it to. */
  readonly types = new Set<Type>();
  /** What it is compared against, and the keys of the tables that it indexes. */
  readonly literals = new Set<Constant>();
  /** Regular expressions that it is matched against. */
  readonly patterns = new Set<string>();
  /** What it is split at. */
  readonly separators = new Set<string>();
  /** The arguments and variables that it is assigned to, and the functions that it is passed to or converted by. */
  readonly names = new Set<string>();
  readonly feeds: Feed[] = [];

  constructor(
    /** The name of a root variable, or a resource block. Nothing for a provider's settings. */
    readonly owner?: string | Declaration,
    readonly parent?: Usage,
    /** A field's name, or `EACH`. Nothing for what is decoded or split, and for keys. */
    readonly step?: string,
  ) {}

  /** The block, when this stands for the whole of one of its instances. */
  get instanceOf(): Declaration | undefined {
    return this.parent || typeof this.owner === "string" ? undefined : this.owner;
  }

  field(name: string): Usage {
    const usage = this.fields.get(name) ?? new Usage(this.owner, this, name);
    this.fields.set(name, usage);
    return usage;
  }

  each(): Usage {
    this.element ??= new Usage(this.owner, this, EACH);
    return this.element;
  }

  eachKey(): Usage {
    this.key ??= new Usage(this.owner, this);
    return this.key;
  }

  splitBy(separator: string): Usage {
    this.pieces ??= new Map();
    const usage = this.pieces.get(separator) ?? new Usage(this.owner, this);
    this.pieces.set(separator, usage);
    return usage;
  }

  allLiterals(): Constant[] {
    const parts = [...this.fields.values(), ...(this.element ? [this.element] : [])];
    return [...this.literals, ...this.fields.keys(), ...parts.flatMap((part) => part.allLiterals())];
  }

  /** What it feeds alone, then what it feeds as a part of something larger. */
  allFeeds(): Feed[] {
    const { parent, step } = this;
    if (!parent || step === undefined) return this.feeds;
    return [...this.feeds, ...parent.allFeeds().map((feed) => ({ ...feed, path: [...feed.path, step] }))];
  }
}
