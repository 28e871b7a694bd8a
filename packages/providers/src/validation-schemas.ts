import type { Module, Resource } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import type { Schemas } from "@tfsim/core/config/validate/schemas.js";
import type { ManagedType, Providers, ReadType } from "./provider.js";

/** What validation asks of providers. */
export function schemasOf(providers: Providers): Schemas {
  const typeOf = (module: Module, { provider, mode, type }: Resource): ManagedType | ReadType | undefined =>
    providers(sourceOf(module, provider))[mode](type);
  return {
    resource: (module, resource) => typeOf(module, resource)?.schema,
    isGuessed: (module, resource) => typeOf(module, resource)?.guesses.schema === true,
    provider: (module, { name }) => providers(sourceOf(module, name)).schema,
  };
}
