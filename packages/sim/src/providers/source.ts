import { impliedSource } from "@tfsim/core/config/blocks/settings.js";
import type { Module } from "@tfsim/core/config/module.js";

/** The `NAMESPACE/TYPE` of the provider that a module calls `NAME` or `NAME.ALIAS`. */
export function sourceOf(module: Module, localName: string): string {
  const [name = localName] = localName.split(".");
  return module.providerSources.get(name) ?? impliedSource(name);
}
