import { cached } from "../../cached.js";
import type { Module } from "../module.js";
import { configures } from "../provider-passing.js";
import type { ModuleView } from "./module-view.js";

/** Each `NAME` or `NAME.ALIAS` that a resource in the module, or below it, relies on. */
const usedProviders: (module: Module) => ReadonlySet<string> = cached(({ resources, calls }: Module) => {
  const used = new Set(Array.from(resources.values(), ({ provider }) => provider));
  for (const { module, providers } of calls.values()) {
    for (const inChild of usedProviders(module)) {
      if (!configures(module, inChild)) used.add(providers?.get(inChild) ?? inChild);
    }
  }
  return used;
});

/** Terraform never looks at a provider block that is empty, or that nothing uses. */
export function validateProviders(view: ModuleView): void {
  const { module, schemas } = view;
  for (const [reference, block] of module.providers) {
    if (configures(module, reference) && usedProviders(module).has(reference)) {
      view.decode(block.body, schemas.provider(module, block), {});
    }
  }
}
