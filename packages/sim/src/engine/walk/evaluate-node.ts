import type { ModuleNode, Node, ResourceNode } from "../graph/nodes.js";
import { openEphemeral } from "../objects/read.js";
import { conditionsHold } from "./conditions.js";
import { expandCall, expandEverywhere, liveInstances } from "./expand.js";
import type { ModuleInstance } from "./module-instance.js";
import { evaluateLocal, evaluateOutput, evaluateVariable } from "./named-values.js";
import { configureProvider } from "./providers.js";
import { allSucceed, type Walk } from "./walk.js";

function inEach<N extends Node>(
  walk: Walk,
  node: N,
  modules: readonly ModuleInstance[],
  evaluate: (walk: Walk, node: N, module: ModuleInstance) => boolean,
): boolean {
  let ok = true;
  for (const module of modules) ok = evaluate(walk, node, module) && ok;
  return ok;
}

function checkConditions(walk: Walk, node: Node & { kind: "validation" | "check" }, scope: ModuleInstance): boolean {
  const address = scope.prefix + node.name;
  if (node.kind === "check") return conditionsHold(walk, "check", node.check.asserts, { node, scope, address });
  const { name, validations } = node.variable;
  const given = node.owner.call ? node.owner.call.inputs.get(name)?.value : walk.run.configuration.inputs.get(name);
  return conditionsHold(walk, "validation", validations, { node, scope, address, range: given?.range ?? node.range });
}

function openAll(walk: Walk, node: ResourceNode & { kind: "data" | "ephemeral" }): boolean {
  const instances = expandEverywhere(walk, node);
  return instances !== undefined && allSucceed(instances, (instance) => openEphemeral(walk, instance));
}

/** Evaluates a node in every instance of its module. Managed and data resources are left as they are. */
export function evaluateNode(walk: Walk, node: Node): boolean {
  switch (node.kind) {
    case "variable":
      return inEach(walk, node, liveInstances(walk, node.owner), evaluateVariable);
    case "local":
      return inEach(walk, node, liveInstances(walk, node.owner), evaluateLocal);
    case "output":
      return inEach(walk, node, walk.instancesOf(node.owner), evaluateOutput);
    case "validation":
    case "check":
      return inEach(walk, node, liveInstances(walk, node.owner), checkConditions);
    case "expand":
      return inEach(walk, node, liveInstances(walk, node.owner.parent as ModuleNode), expandCall);
    case "provider":
      return configureProvider(walk, node);
    case "ephemeral":
      return openAll(walk, node);
    default:
      return true;
  }
}
