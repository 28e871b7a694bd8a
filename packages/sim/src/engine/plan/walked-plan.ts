import type { Provisioner } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { PlannedOutput, ReplaceReason, ValuePath } from "@tfsim/events/events.js";
import type { TrackedData, TrackedObject } from "@tfsim/events/world.js";
import type { ManagedNode, ModuleNode, Node, ProviderNode, ReadNode } from "../graph/nodes.js";
import type { Proposal } from "../objects/propose.js";
import type { Placement } from "../placement.js";
import type { Placed } from "../state-index.js";
import type { Instance } from "../walk/instance.js";
import type { Walk } from "../walk/walk.js";
import type { Targets } from "./targets.js";

/** What happens to an instance that the configuration asks for. */
export interface ManagedChange {
  readonly action: "no-op" | "create" | "update" | "replace" | "replace-create-first";
  readonly instance: Instance<ManagedNode>;
  readonly prior: TrackedObject | undefined;
  readonly config: Mapping;
  readonly proposal: Proposal;
  readonly reason?: ReplaceReason | undefined;
  readonly attributes?: readonly string[] | undefined;
  readonly replacePaths?: readonly ValuePath[] | undefined;
  readonly imported: boolean;
}

export interface DeferredRead {
  readonly action: "read";
  readonly instance: Instance<ReadNode>;
}

export type InstanceChange = ManagedChange | DeferredRead;

/** An object that leaves the state. A replacement has one too, which the plan does not list. */
export interface Removal {
  readonly action: "delete" | "forget" | "replaced";
  readonly object: TrackedObject;
  readonly placement: Placement;
  readonly deposed: boolean;
  readonly provider?: ProviderNode | undefined;
  readonly range?: SourceRange | undefined;
  /** Its destroy provisioners, and the module that they are written in. */
  readonly provisioners?: { readonly blocks: readonly Provisioner[]; readonly owner: ModuleNode } | undefined;
  /** Present while the configuration still has its key. */
  readonly instance?: Instance | undefined;
}

/** A plan with the walk that made it, which its apply goes on with. Others see only its `Plan`. */
export interface WalkedPlan {
  /** Nothing for a destroy from the record, which evaluates no configuration. */
  readonly walk: Walk | undefined;
  readonly destroying: boolean;
  readonly targets: Targets | undefined;
  /** The nodes that were evaluated, in order. */
  readonly nodes: readonly Node[];
  readonly changes: readonly InstanceChange[];
  readonly removals: readonly Removal[];
  /** The data sources that a destroy drops from the state. */
  readonly droppedData: readonly Placed<TrackedData>[];
  /** For each address that objects were moved to, where they were. */
  readonly moved: ReadonlyMap<string, Placement>;
  readonly outputs: readonly PlannedOutput[];
}
