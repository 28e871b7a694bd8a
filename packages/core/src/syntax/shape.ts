import { type Diagnostic, diagnose, type SourceRange } from "../diagnostics.js";
import type { Attribute, Block, Body } from "./ast.js";

/** The arguments and block types that a body may hold. */
export interface Shape {
  readonly attributes: ReadonlyMap<string, { readonly required?: boolean }>;
  /** Each type with the names of its labels. */
  readonly blocks: ReadonlyMap<string, readonly string[]>;
}

export interface Content {
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** In the order written. */
  readonly blocks: readonly Block[];
}

export interface PartialContent extends Content {
  /** What the shape does not name. */
  readonly remainder: Body;
}

export function shapeOf({
  required = [],
  optional = [],
  blocks = {},
}: {
  readonly required?: readonly string[];
  readonly optional?: readonly string[];
  readonly blocks?: Readonly<Record<string, readonly string[]>>;
}): Shape {
  return {
    attributes: new Map([...optional, ...required].map((name) => [name, { required: required.includes(name) }])),
    blocks: new Map(Object.entries(blocks)),
  };
}

export function missingArgument(name: string, range: SourceRange): Diagnostic {
  return diagnose("missing-required-argument", `This block needs a value for "${name}".`, range);
}
