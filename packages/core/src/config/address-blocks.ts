// What can be said of `import` and `removed` blocks from the configuration alone.
import { type Address, formatAddress, resourceId } from "../addresses.js";
import type { Reader } from "./blocks/reader.js";
import type { Module } from "./module.js";
import { modulesOf } from "./modules-of.js";

/** Whether the configuration has a block for an address that is relative to `module`. */
export function declares(module: Module, address: Address): boolean {
  const holder = address.module.reduce<Module | undefined>((outer, { name }) => outer?.calls.get(name)?.module, module);
  return holder !== undefined && (!address.resource || holder.resources.has(resourceId(address.resource)));
}

function checkImports(root: Module, reader: Reader): void {
  const targets = new Set<string>();
  for (const { to, keys, range } of root.imports) {
    if (keys.some((key) => key && key.kind !== "literal")) continue;
    const literals = keys.map((key) => (key?.kind === "literal" ? key.value : undefined));
    const keyAt = (index: number): string | number | undefined => {
      const key = literals[index];
      return key === undefined || typeof key === "string" ? key : Number(String(key));
    };
    const target = formatAddress({
      module: to.module.map(({ name }, index) => ({ name, key: keyAt(index) })),
      resource: { ...to.resource, key: keyAt(to.module.length) },
    });
    if (targets.has(target)) {
      reader.error(`Duplicate import configuration for ${JSON.stringify(target)}`, "It is imported twice.", range);
    }
    targets.add(target);
  }
}

export function checkAddressBlocks(root: Module, reader: Reader): void {
  checkImports(root, reader);
  for (const module of modulesOf(root)) {
    for (const { range } of module === root ? [] : module.imports) {
      reader.error("Invalid import configuration", "Only the root module can hold import blocks.", range);
    }
    for (const { from, range } of module.removed.filter((removed) => declares(module, removed.from))) {
      const summary = `Removed ${from.resource ? "resource" : "module"} ${reader.isOpenTofu ? "block " : ""}still exists`;
      reader.error(summary, `${formatAddress(from)} is still in the configuration.`, range);
    }
  }
}
