import type { SourceRange } from "../../diagnostics.js";
import type { Value } from "../../values/value.js";

export interface JsonProperty {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly value: JsonNode;
}

/** JSON as it was written: properties keep their order, and may repeat. */
export type JsonNode = { readonly range: SourceRange } & (
  | { readonly kind: "object"; readonly properties: readonly JsonProperty[] }
  | { readonly kind: "array"; readonly items: readonly JsonNode[] }
  | { readonly kind: "scalar"; readonly value: Value }
);
