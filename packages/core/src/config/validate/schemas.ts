import type { BlockSchema } from "../../values/schema.js";
import type { Module, ProviderBlock, Resource } from "../module.js";

/** What validation asks of providers. */
export interface Schemas {
  /** Nothing when the provider has no such type. */
  resource(module: Module, resource: Resource): BlockSchema | undefined;
  provider(module: Module, block: ProviderBlock): BlockSchema;
  /** Whether the resource's schema is only a guess, which references are not held to. */
  isGuessed?(module: Module, resource: Resource): boolean;
}
