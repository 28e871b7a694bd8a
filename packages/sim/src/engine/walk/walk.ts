import type { InstanceKey } from "@tfsim/core/addresses.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { Graph } from "../graph/graph.js";
import type { ModuleNode, Node, ProviderNode } from "../graph/nodes.js";
import type { FailureCause } from "../outcome.js";
import { StateIndex } from "../state-index.js";
import type { StepRun } from "../step-run.js";
import type { Instance } from "./instance.js";
import { ModuleInstance } from "./module-instance.js";
import type { ResourceSlot } from "./resource-slot.js";
import type { WalkContext, WalkMode } from "./walk-context.js";

/** The values of one pass over the graph. A plan fills them in, and its apply makes the unknown ones known. */
export class Walk implements WalkContext {
  readonly index: StateIndex;
  readonly root: ModuleInstance;
  /** Evaluation adds to this, and `settle` empties it. */
  readonly diagnostics: Diagnostic[] = [];
  readonly settings = new Map<ProviderNode, Mapping>();
  /** For each resource that is expanded, the instances that the configuration asks for. */
  readonly expansions = new Map<ResourceSlot, ReadonlyMap<InstanceKey, Instance>>();
  /** Set for each node with a value that only the apply can give. */
  readonly unsettled: Uint8Array;
  strict = false;
  /** As in `Graph`, but spread only from the nodes that are targeted. */
  createsFirst: ReadonlySet<Node>;
  /** How many instances its blocks have. */
  size = 0;
  readonly #instances: ModuleInstance[][];

  constructor(
    readonly run: StepRun,
    readonly graph: Graph,
    readonly mode: WalkMode,
  ) {
    this.index = new StateIndex(run.journal.world.state);
    this.createsFirst = graph.createsFirst;
    this.unsettled = new Uint8Array(graph.order.length);
    this.root = new ModuleInstance(this, graph.root);
    run.scope = this.root;
    this.#instances = Array.from(graph.modules.values(), (module) => (module === graph.root ? [this.root] : []));
  }

  instancesOf(module: ModuleNode): ModuleInstance[] {
    return this.#instances[module.index] as ModuleInstance[];
  }

  noteValue(node: Node, value: Value): void {
    if (!isWhollyKnown(value)) this.unsettled[node.index] = 1;
  }

  /** Makes failures of the diagnostics so far. True when there were none. */
  settle(address: string, cause: FailureCause = "evaluation", asWarning = false): boolean {
    if (this.diagnostics.length === 0) return true;
    for (const diagnostic of this.diagnostics.splice(0)) {
      this.run.fail({ cause, origin: "core", diagnostic, address }, asWarning);
    }
    return false;
  }

  fail(address: string, diagnostic: Diagnostic, cause: FailureCause = "evaluation"): false {
    return this.run.fail({ cause, origin: "core", diagnostic, address });
  }
}

/** Runs `attempt` on every item, since Terraform reports all errors and not only the first. True when all succeed. */
export function allSucceed<T>(items: Iterable<T>, attempt: (item: T) => boolean): boolean {
  let ok = true;
  for (const item of items) ok = attempt(item) && ok;
  return ok;
}
