import { blockAddress, formatAddress } from "@tfsim/core/addresses.js";
import type { Module, ModuleCall, ProviderBlock, Resource } from "@tfsim/core/config/module.js";
import { parseProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { configures } from "@tfsim/core/config/provider-passing.js";
import { type Diagnostic, diagnose, type SourceRange } from "@tfsim/core/diagnostics.js";
import type { Providers } from "@tfsim/providers/provider.js";
import { ModuleNode, type Node, type ProviderNode, providerKey, providerLabel, type ResourceNode } from "./nodes.js";

/** A module counts once for each call of it, and not for each instance. */
const MAX_BLOCKS = 200_000;

type Common = Pick<Node, "index" | "owner" | "slot" | "name" | "range" | "needs" | "reads" | "keysNeeded">;

/** From `NAME` or `NAME.ALIAS` as a module writes it. */
function providerNamed(module: Module, written: string): [source: string, alias: string | undefined] {
  const { name, alias } = parseProviderName(written);
  return [sourceOf(module, name), alias];
}

/** The nodes of a configuration, with no edges yet. */
export class DeclaredNodes {
  readonly nodes: Node[] = [];
  readonly modules = new Map<string, ModuleNode>();
  readonly resources = new Map<string, ResourceNode>();
  readonly root: ModuleNode;

  constructor(
    module: Module,
    private readonly providers: Providers,
    private readonly diagnostics: Diagnostic[],
    private readonly rootIsCalled: boolean,
  ) {
    this.root = this.#module(module);
    for (const owner of this.modules.values()) {
      if (this.nodes.length > MAX_BLOCKS) {
        const detail = `With each module call spelled out, it has more than ${MAX_BLOCKS} blocks.`;
        diagnostics.push(diagnose("configuration-too-large", detail, owner.call?.range));
        return;
      }
      this.#contents(owner);
    }
    this.#attachImports();
  }

  #add<T extends Node>(owner: ModuleNode, name: string, range: SourceRange | undefined, own: Omit<T, keyof Common>): T {
    const [index, slot] = [this.nodes.length, owner.nodes.length];
    // V8 gives each `{ ...a, more }` a hidden class of its own, which would slow every read of a node.
    const common: Common = { index, owner, slot, name, range, needs: [], reads: [], keysNeeded: new Map() };
    const node = Object.assign(common, own) as T;
    this.nodes.push(node);
    owner.nodes.push(node);
    return node;
  }

  #module(module: Module, parent?: ModuleNode, call?: ModuleCall): ModuleNode {
    const owner = new ModuleNode(this.modules.size, module, parent, call);
    this.modules.set(owner.path, owner);
    if (parent && call) {
      parent.children.set(call.name, owner);
      owner.expand = this.#add<Node & { kind: "expand" }>(owner, "(expand)", call.range, {
        kind: "expand",
        call,
        dependsOn: [],
      });
      owner.close = this.#add<Node & { kind: "close" }>(owner, "(close)", call.range, { kind: "close" });
    }
    return owner;
  }

  #contents(owner: ModuleNode): void {
    const { module } = owner;
    for (const [name, variable] of module.variables) {
      const [address, argument] = [`var.${name}`, owner.call?.inputs.get(name)?.value];
      owner.variables.set(name, this.#add(owner, address, variable.range, { kind: "variable", variable, argument }));
      if (variable.validations.length === 0) continue;
      owner.validations.set(name, this.#add(owner, address, variable.range, { kind: "validation", variable }));
    }
    for (const [name, local] of module.locals) {
      owner.locals.set(name, this.#add(owner, `local.${name}`, local.range, { kind: "local", local }));
    }
    for (const [name, output] of module.outputs) {
      owner.outputs.set(name, this.#add(owner, `output.${name}`, output.range, { kind: "output", output }));
    }
    for (const [name, check] of module.checks) {
      this.#add<Node & { kind: "check" }>(owner, `check.${name}`, check.range, { kind: "check", check });
    }
    for (const [written, block] of module.providers) {
      // An empty block with no alias only says that the caller's default is wanted.
      const isOwn = !owner.parent || block.alias !== undefined || configures(module, written);
      if (isOwn) this.#provider(owner, sourceOf(module, block.name), block);
    }
    for (const resource of module.resources.values()) this.#resource(owner, resource);
    for (const call of module.calls.values()) this.#module(call.module, owner, call);
  }

  #provider(owner: ModuleNode, source: string, block?: ProviderBlock, alias = block?.alias): ProviderNode {
    const node = this.#add<ProviderNode>(owner, providerLabel(source, alias), block?.range, {
      kind: "provider",
      address: { module: owner.path, source, ...(alias && { alias }) },
      provider: this.providers(source),
      block,
      used: false,
    });
    owner.providers.set(providerKey(source, alias), node);
    return node;
  }

  /** What the caller passed, else the module's own block, else (with no alias) the caller's default. */
  #providerFor(owner: ModuleNode, source: string, alias: string | undefined): ProviderNode | undefined {
    const key = providerKey(source, alias);
    const { parent, call } = owner;
    for (const [inner, outer] of call?.providers ?? []) {
      if (!parent || providerKey(...providerNamed(owner.module, inner)) !== key) continue;
      return this.#providerFor(parent, ...providerNamed(parent.module, outer));
    }
    const own = owner.providers.get(key);
    const isOfCaller =
      !parent &&
      this.rootIsCalled &&
      owner.module.providerAliases.some((it) => providerKey(...providerNamed(owner.module, it)) === key);
    if (!own && isOfCaller) return this.#provider(owner, source, undefined, alias);
    if (own || alias !== undefined) return own;
    return parent ? this.#providerFor(parent, source, alias) : this.#provider(owner, source);
  }

  #resource(owner: ModuleNode, resource: Resource): void {
    const { id, mode, range } = resource;
    const block = owner.qualify(id);
    const provider = this.#providerFor(owner, ...providerNamed(owner.module, resource.provider));
    if (!provider) {
      const detail = `${block} uses the provider ${resource.provider}, which is neither declared nor passed in.`;
      this.diagnostics.push(diagnose("provider-configuration-not-present", detail, range));
      return;
    }
    provider.used = true;
    const shared = { resource, block, provider, dependsOn: [] };
    let node: ResourceNode | undefined;
    if (mode === "managed") {
      const type = provider.provider.managed(resource.type);
      const own = type && { kind: mode, type, imports: [], ...shared };
      node = own && this.#add<ResourceNode & { kind: "managed" }>(owner, id, range, own);
    } else {
      const type = provider.provider[mode](resource.type);
      node =
        type &&
        this.#add<Exclude<ResourceNode, { kind: "managed" }>>(owner, id, range, { kind: mode, type, ...shared });
    }
    // Validation has already reported a type that its provider lacks.
    if (!node) return;
    owner.resources.set(id, node);
    this.resources.set(block, node);
  }

  #attachImports(): void {
    for (const block of this.root.module.imports) {
      const node = this.resources.get(blockAddress(block.to));
      if (node?.kind === "managed") node.imports.push(block);
      else this.diagnostics.push(missingImportTarget(formatAddress(block.to), block.toRange));
    }
  }
}

export function missingImportTarget(address: string, range: SourceRange): Diagnostic {
  const detail = `Nothing in the configuration declares ${address}.`;
  return diagnose("import-target-does-not-exist", detail, range);
}
