import type { Type } from "./type.js";

export type Nesting = "single" | "group" | "list" | "set" | "map";

/** Whether it is one object, and not a collection of them. */
export const isSingle = (nesting: Nesting): nesting is "single" | "group" =>
  nesting === "single" || nesting === "group";

export interface AttributeSchema {
  /** For a nested attribute, the type that `nested` implies. */
  readonly type: Type;
  readonly nested?: { readonly nesting: Nesting; readonly attributes: ReadonlyMap<string, AttributeSchema> };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly writeOnly?: boolean;
}

export interface NestedBlockSchema {
  readonly nesting: Nesting;
  readonly block: BlockSchema;
  readonly minItems?: number;
  readonly maxItems?: number;
}

/** What the body of a resource, data source or provider block may hold. */
export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
}

/** The inside of a block, or of a nested attribute, which has no blocks. */
export type Members = Pick<BlockSchema, "attributes"> & Partial<BlockSchema>;
