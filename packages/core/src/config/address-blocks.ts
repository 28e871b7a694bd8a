// What can be said of `import` and `removed` blocks from the configuration alone.
import { type Address, formatAddress, resourceId } from "../addresses.js";
import type { Reader } from "./blocks/reader.js";
import type { Module, ModuleCall, Resource } from "./module.js";
import { modulesOf } from "./modules-of.js";

/** The block that an address relative to `module` names. */
function blockAt(module: Module, { module: steps, resource }: Address): ModuleCall | Resource | undefined {
  let call: ModuleCall | undefined;
  let holder: Module | undefined = module;
  for (const { name } of steps) {
    call = holder?.calls.get(name);
    holder = call?.module;
  }
  return resource ? holder?.resources.get(resourceId(resource)) : call;
}

/** Whether the configuration has a block for an address that is relative to `module`. */
export function declares(module: Module, address: Address): boolean {
  return blockAt(module, address) !== undefined;
}

function checkImports(root: Module, reader: Reader): void {
  const targets = new Set<string>();
  for (const { to, keys, toRange } of root.imports) {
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
      reader.error(`Duplicate import configuration for ${JSON.stringify(target)}`, "It is imported twice.", toRange);
    }
    targets.add(target);
  }
}

export function checkAddressBlocks(root: Module, reader: Reader): void {
  checkImports(root, reader);
  for (const module of modulesOf(root)) {
    for (const { range } of module !== root && reader.isOpenTofu ? module.imports : []) {
      reader.error("Invalid import configuration", "Only the root module can hold import blocks.", range);
    }
    for (const { from, range } of module.removed) {
      const block = blockAt(module, from);
      if (!block) continue;
      const summary = `Removed ${from.resource ? "resource" : "module"} ${reader.isOpenTofu ? "block " : ""}still exists`;
      reader.error(
        summary,
        `${formatAddress(from)} is still in the configuration.`,
        reader.isOpenTofu ? range : block.range,
      );
    }
  }
}
