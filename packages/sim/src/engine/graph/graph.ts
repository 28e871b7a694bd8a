import type { Module } from "@tfsim/core/config/module.js";
import { type Diagnostic, diagnose, type SourceRange } from "@tfsim/core/diagnostics.js";
import type { Providers } from "@tfsim/providers/provider.js";
import { ordered, withNeeds } from "../order.js";
import { connect } from "./connect.js";
import { DeclaredNodes } from "./declare.js";
import { type MoveStatement, moveStatements } from "./move-statements.js";
import type { ModuleNode, Node, ResourceNode } from "./nodes.js";
import { connectStandIns } from "./stand-ins.js";

/** What waits for what in a configuration. It is built once, and holds nothing of any run. */
export interface Graph {
  readonly root: ModuleNode;
  /** By `ModuleNode.path`, parents first. */
  readonly modules: ReadonlyMap<string, ModuleNode>;
  /** By `ResourceNode.block`. */
  readonly resources: ReadonlyMap<string, ResourceNode>;
  /** Each node after all that it needs. */
  readonly order: readonly Node[];
  /** The nodes that have `create_before_destroy`, by their own setting or by that of a dependent. */
  readonly createsFirst: ReadonlySet<Node>;
  /** In the order in which they are carried out. */
  readonly moves: readonly MoveStatement[];
}

export function cycleError(members: readonly string[], range: SourceRange | undefined): Diagnostic {
  const detail = "Each of these waits for another of them, so none can start.";
  return diagnose(["cycle", [...new Set(members)].sort().join(", ")], detail, range);
}

/** An object made before its old one is deleted needs the same of all that it depends on, so the setting spreads. */
export function createsFirstAmong(nodes: readonly Node[]): ReadonlySet<Node> {
  return withNeeds(nodes.filter((node) => node.kind === "managed" && node.resource.createBeforeDestroy));
}

/** Gives nothing, and adds the reason, when the configuration has no graph. */
export function buildGraph(
  module: Module,
  providers: Providers,
  diagnostics: Diagnostic[],
  rootIsCalled: boolean,
): Graph | undefined {
  const before = diagnostics.length;
  const { root, modules, resources, nodes } = new DeclaredNodes(module, providers, diagnostics, rootIsCalled);
  if (diagnostics.length > before) return undefined;
  for (const node of nodes) connect(node);
  connectStandIns(root, modules.values(), providers);
  const moves = moveStatements(modules.values(), diagnostics);
  const ordering = ordered(nodes);
  if ("cycle" in ordering) {
    const members = ordering.cycle.map(({ owner, name }) => owner.qualify(name));
    diagnostics.push(cycleError(members, ordering.cycle.find(({ range }) => range)?.range));
    return undefined;
  }
  const createsFirst = createsFirstAmong(nodes);
  return diagnostics.length > before
    ? undefined
    : { root, modules, resources, order: ordering.order, createsFirst, moves };
}
