import { impliedSource } from "@tfsim/core/config/blocks/settings.js";
import type { Module } from "@tfsim/core/config/module.js";

/** The `NAMESPACE/TYPE` of the provider that a module calls `NAME` or `NAME.ALIAS`. */
export function sourceOf(module: Module, localName: string): string {
  const [name = localName] = localName.split(".");
  return module.providerSources.get(name) ?? impliedSource(name);
}

/** A module and all that it calls, directly or not, each once. */
export function modulesFrom(root: Module): ReadonlySet<Module> {
  const modules = new Set([root]);
  for (const module of modules) for (const call of module.calls.values()) modules.add(call.module);
  return modules;
}
