import { blockAddress, parseAddress } from "../addresses.js";
import type { Module, ModuleCall, Resource } from "../config/module.js";

/** A module at one place in the tree of calls. All its instances share it. */
export interface Site {
  /** `module.a.module.b.`, and empty for the root. */
  readonly prefix: string;
  readonly module: Module;
  readonly caller?: { readonly site: Site; readonly call: ModuleCall };
  /** Only a stand-in has one: what a read of its outputs names. It is not among `Sites.declarations`. */
  guessed?: Declaration;
}

/** A resource block at one site. */
export interface Declaration {
  /** Without keys. */
  readonly address: string;
  readonly site: Site;
  readonly resource: Resource;
}

/** Every site and resource block of a configuration, by address. */
export class Sites {
  readonly root: Site;
  readonly all = new Map<string, Site>();
  readonly declarations = new Map<string, Declaration>();

  constructor(module: Module) {
    this.root = { prefix: "", module };
    this.#add(this.root);
  }

  /** The block behind an instance's address. */
  declarationOf(address: string | undefined): Declaration | undefined {
    return address === undefined ? undefined : this.declarations.get(withoutKeys(address));
  }

  /** The site of anything that has an address: a resource, `var.NAME`, `local.NAME` or `output.NAME`. */
  siteOf(address: string | undefined): Site {
    return this.all.get(/^(?:module\.[^.]+\.)*/.exec(withoutKeys(address ?? ""))?.[0] ?? "") ?? this.root;
  }

  /** Whether an address is of a resource in a module that is not at hand, as one from a state or a move may be. */
  isInStandIn(address: string | undefined): boolean {
    if (!address?.startsWith("module.")) return false;
    const block = withoutKeys(address);
    const site = [...this.all.values()].find(({ guessed, prefix }) => guessed && block.startsWith(prefix));
    // What goes wrong with a variable goes wrong in the caller's argument.
    return site !== undefined && /^(?!var\.)[^.]+\./.test(block.slice(site.prefix.length));
  }

  #add(site: Site): void {
    this.all.set(site.prefix, site);
    const { standIn } = site.module;
    if (standIn) site.guessed = { address: site.prefix.slice(0, -1), site, resource: standIn.lookup };
    for (const resource of site.module.resources.values()) {
      const address = site.prefix + resource.id;
      this.declarations.set(address, { address, site, resource });
    }
    for (const call of site.module.calls.values()) {
      this.#add({ prefix: `${site.prefix}module.${call.name}.`, module: call.module, caller: { site, call } });
    }
  }
}

export function withoutKeys(address: string): string {
  if (!address.includes("[")) return address;
  if (!address.includes('"')) return address.replace(/\[\d+\]/g, "");
  const parsed = parseAddress(address);
  return parsed ? blockAddress(parsed) : address;
}
