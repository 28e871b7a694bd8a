import type { Module } from "./module.js";

/** The root and every module below it, each once. */
export function modulesOf(root: Module): ReadonlySet<Module> {
  const modules = new Set([root]);
  for (const module of modules) for (const call of module.calls.values()) modules.add(call.module);
  return modules;
}
