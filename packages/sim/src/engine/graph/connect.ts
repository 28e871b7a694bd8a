import type { InstanceKey } from "@tfsim/core/addresses.js";
import type { Condition, Repeatable } from "@tfsim/core/config/module.js";
import { referencesInBody } from "@tfsim/core/eval/body/references.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { ModuleNode, Node, ResourceNode } from "./nodes.js";

/** The nodes that a reference names in a module. */
function named(reference: Reference, within: ModuleNode): (Node | undefined)[] {
  switch (reference.kind) {
    case "var":
      return [within.variables.get(reference.name), within.validations.get(reference.name)];
    case "local":
      return [within.locals.get(reference.name)];
    case "resource":
      return [within.resources.get(reference.id)];
    case "module": {
      const child = within.children.get(reference.name);
      if (!child) return [];
      const output = reference.output === undefined ? undefined : child.outputs.get(reference.output);
      return output ? [output] : [child.close, child.expand, ...child.outputs.values()];
    }
    default:
      return [];
  }
}

/** Collects the edges of one node. */
class Edges {
  readonly #whole = new Set<Node>();
  readonly #keyed = new Map<Node, InstanceKey[]>();

  constructor(private readonly node: Node) {}

  need(node: Node | undefined, key?: InstanceKey): void {
    if (!node) return;
    if (key === undefined) this.#whole.add(node);
    else this.#keyed.set(node, [...(this.#keyed.get(node) ?? []), key]);
  }

  /** Gives the nodes that the references name. */
  waitFor(references: readonly Reference[], within: ModuleNode, reading = false): Node[] {
    const found: Node[] = [];
    for (const reference of references) {
      const key = reference.kind === "resource" ? reference.key : undefined;
      for (const node of named(reference, within)) {
        // Terraform drops an edge from a node to itself, and reports the reference as an error of its own.
        if (!node || node === this.node) continue;
        this.need(node, key);
        found.push(node);
        if (reading) this.node.reads.push({ node, key });
      }
    }
    return found;
  }

  read(expression: Expression | undefined, within = this.node.owner): void {
    if (expression) this.waitFor(referencesIn(expression), within, true);
  }

  conditions(conditions: readonly Condition[]): void {
    for (const { condition, errorMessage } of conditions) {
      this.waitFor([...referencesIn(condition), ...referencesIn(errorMessage)], this.node.owner);
    }
  }

  repetition({ count, forEach, enabled }: Repeatable, within: ModuleNode): void {
    for (const expression of [count, forEach, enabled]) this.read(expression, within);
  }

  finish(): void {
    for (const node of this.#whole) this.node.needs.push(node);
    for (const [node, keys] of this.#keyed) {
      if (this.#whole.has(node)) continue;
      this.node.needs.push(node);
      this.node.keysNeeded.set(node, keys);
    }
  }
}

function connectResource(node: ResourceNode, edges: Edges): void {
  const { resource, owner } = node;
  edges.need(node.provider);
  edges.repetition(resource, owner);
  edges.waitFor(referencesInBody(resource.body, node.type.schema), owner, true);
  node.dependsOn.push(...edges.waitFor(resource.dependsOn, owner));
  edges.conditions([...resource.preconditions, ...resource.postconditions]);
  for (const trigger of resource.replaceTriggeredBy) {
    const source = owner.resources.get(trigger.resource);
    if (source !== node) edges.need(source);
  }
  for (const provisioner of resource.provisioners) {
    if (provisioner.when === "destroy") continue;
    for (const { value } of [...provisioner.arguments.values(), ...provisioner.connection.values()]) edges.read(value);
  }
  if (node.kind !== "managed") return;
  let root = owner;
  while (root.parent) root = root.parent;
  for (const { id, identity, forEach, keys } of node.imports) {
    for (const expression of [id, identity, forEach, ...keys]) edges.read(expression, root);
  }
}

/** Gives a node its edges. */
export function connect(node: Node): void {
  const { owner } = node;
  const caller = owner.parent ?? owner;
  const edges = new Edges(node);
  edges.need(node.kind === "expand" ? caller.expand : owner.expand);
  switch (node.kind) {
    case "variable":
      edges.read(node.argument, caller);
      if (owner.expand && node.argument && referencesIn(node.argument).some(({ kind }) => kind === "each")) {
        node.reads.push({ node: owner.expand, key: undefined });
      }
      break;
    case "validation":
      edges.need(owner.variables.get(node.variable.name));
      edges.conditions(node.variable.validations);
      break;
    case "local":
      edges.read(node.local.value);
      break;
    case "output":
      edges.read(node.output.value);
      edges.waitFor(node.output.dependsOn, owner);
      edges.conditions(node.output.preconditions);
      break;
    case "check":
      edges.conditions(node.check.asserts);
      break;
    case "provider":
      if (node.block) edges.waitFor(referencesInBody(node.block.body, node.provider.schema), owner, true);
      break;
    case "expand":
      edges.repetition(node.call, caller);
      node.dependsOn.push(...edges.waitFor(node.call.dependsOn, caller));
      break;
    case "close":
      for (const inner of owner.nodes)
        if (inner !== node && (inner.kind !== "provider" || inner.used)) edges.need(inner);
      for (const child of owner.children.values()) edges.need(child.close);
      break;
    default:
      connectResource(node, edges);
  }
  edges.finish();
}
