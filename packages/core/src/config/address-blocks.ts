// What can be said of `import` and `removed` blocks from the configuration alone.

import { type Address, formatAddress, resourceId } from "../addresses.js";
import type { Label } from "../labels.js";
import { literalKey } from "./blocks/meta-arguments.js";
import type { Reader } from "./blocks/reader.js";
import { withKeys } from "./blocks/refactoring.js";
import { type Module, type ModuleCall, modulesOf, type Resource } from "./module.js";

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

function checkImports(root: Module, reader: Reader): void {
  const targets = new Set<string>();
  for (const { to, keys, toRange } of root.imports) {
    if (!keys.every((key) => key === undefined || key.kind === "literal")) continue;
    const target = formatAddress(
      withKeys(
        to,
        keys.map((key) => key && literalKey(key.value)),
      ),
    );
    if (targets.has(target)) {
      reader.error(["duplicate-import", JSON.stringify(target)], "It is imported twice.", toRange);
    }
    targets.add(target);
  }
}

export function checkAddressBlocks(root: Module, reader: Reader): void {
  checkImports(root, reader);
  for (const module of modulesOf(root)) {
    for (const { range } of module !== root && reader.isOpenTofu ? module.imports : []) {
      reader.error("invalid-import-configuration", "Only the root module can hold import blocks.", range);
    }
    for (const { from, range } of module.removed) {
      const block = blockAt(module, from);
      if (!block) continue;
      const label: Label = [
        "removed-still-exists",
        (from.resource ? "resource" : "module") + (reader.isOpenTofu ? " block" : ""),
      ];
      reader.error(
        label,
        `${formatAddress(from)} is still in the configuration.`,
        reader.isOpenTofu ? range : block.range,
      );
    }
  }
}
