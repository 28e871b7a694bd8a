import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type {
  CloudObject,
  Links,
  ObjectId,
  StepError,
  TrackedData,
  TrackedObject,
  TrackedOutput,
  World,
} from "./world.js";

/** `adopt` brings in a state that was made elsewhere. */
export type StepAction = "apply" | "plan" | "refresh" | "destroy" | "drift" | "adopt";

export type Operation = "create" | "update" | "delete" | "read" | "provision";

export type ChangeAction =
  "create" | "update" | "delete" | "replace" | "replace-create-first" | "read" | "forget" | "move" | "import";

/** Why an object is replaced: an attribute that cannot be updated, a taint, `replace`, or `replace_triggered_by`. */
export type ReplaceReason = "attributes" | "tainted" | "requested" | "triggered";

/** Names and indexes that lead into a value, as in the `replace_paths` of a saved plan. */
export type ValuePath = readonly (string | number)[];

export interface Fault {
  /** A resource instance. The fault hits every matching operation in its step, on deposed objects too. */
  readonly address: string;
  readonly on: Operation;
  /** What a failed create leaves behind. The default is nothing. */
  readonly leaves?: "nothing" | "tainted" | "untracked";
}

export interface About {
  readonly address: string;
  readonly object: ObjectId;
}

/** How a module is called in one step. A path is a variable's name, then attributes, keys or `*`, parted by dots. */
export interface Caller {
  /** The paths of texts that come from objects of the same apply, and so are unknown in the plan. */
  readonly unknown?: readonly string[];
  /** The paths of objects that arrive as maps, as they do from a variable with such a type. */
  readonly maps?: readonly string[];
  /** The call has `depends_on` something that changes, so every lookup waits for the apply. */
  readonly dependsOn?: boolean;
  /** It is run as a root module, as Terragrunt runs one. */
  readonly asRoot?: boolean;
  /** The caller's version of Terraform, whose quirks then apply. */
  readonly terraform?: string;
}

export interface StepStarted {
  readonly type: "step-started";
  readonly action: StepAction;
  /** The variables that the step set, with sensitive ones marked and ephemeral ones left out. */
  readonly inputs?: Mapping;
  /** The other variables that were given a value: by an earlier step, a tfvars file, a flag or the environment. */
  readonly inherited?: Mapping;
  /** The folder of the module that the step changes to, as its scenario names it. */
  readonly module?: string;
  /** Nothing for `default`. */
  readonly workspace?: string;
  readonly target?: readonly string[];
  readonly replace?: readonly string[];
  /** False is `-refresh=false`. */
  readonly refresh?: boolean;
  /** The faults that were asked for, whether they hit or not. */
  readonly faults?: readonly Fault[];
  readonly schedule?: number;
  readonly interruptAfter?: number;
  readonly newState?: boolean;
  readonly caller?: Caller;
}

export interface StepFinished {
  readonly type: "step-finished";
  readonly ok: boolean;
  readonly interrupted?: boolean;
  /** The outputs that the step's plan changes. */
  readonly plannedOutputs?: readonly PlannedOutput[];
  /** What is amiss, and did not fail the step. */
  readonly warnings?: readonly StepError[];
}

export interface ErrorRaised {
  readonly type: "error-raised";
  readonly error: StepError;
  /** The resource instance, output (`output.NAME`), variable (`var.NAME`) or other block that failed. */
  readonly address?: string;
}

/** One line of a plan. An instance that moves or is imported has a line for that, before the one for its change. */
export interface ChangePlanned {
  readonly type: "change-planned";
  readonly address: string;
  readonly action: ChangeAction;
  readonly reason?: ReplaceReason;
  /** The top-level attributes that an update changes, or that force a replacement. */
  readonly attributes?: readonly string[];
  /** The parts whose change forces a replacement. */
  readonly replacePaths?: readonly ValuePath[];
  /** The object that exists already. */
  readonly object?: ObjectId;
  /** That object is a deposed one. */
  readonly deposed?: boolean;
  /** For a move: the address that the object had. */
  readonly from?: string;
  /** The object once it is refreshed. A log leaves it out where the state holds it. */
  readonly before?: Mapping;
  /** What it is to be, unknown where only the apply can tell. Only for a create, an update, a replacement and a read. */
  readonly after?: Mapping;
}

/** A root output whose value a plan changes, or leaves unknown. The values of a sensitive output are marked. */
export interface PlannedOutput {
  readonly name: string;
  /** Nothing for an output that is new. */
  readonly before?: Value;
  /** Nothing for an output that goes. */
  readonly after?: Value;
}

export interface OperationStarted {
  readonly type: "operation-started";
  readonly address: string;
  readonly operation: Operation;
  /** The object is a deposed one. */
  readonly deposed?: boolean;
}

export interface ResourceCreated {
  readonly type: "resource-created";
  readonly resource: TrackedObject;
  readonly links: Links;
  /** Attributes that were configured as empty collections, and that the provider stored as null. */
  readonly nulled?: readonly string[];
}

export interface ResourceUpdated {
  readonly type: "resource-updated";
  readonly resource: TrackedObject;
  readonly links: Links;
  /** As in `ResourceCreated`. */
  readonly nulled?: readonly string[];
}

/** An operation failed mid-apply. Only a create leaves an object behind. */
export type ResourceFailed = {
  readonly type: "resource-failed";
  readonly address: string;
  readonly operation: Operation;
  /** A fault caused it, not the cloud's own rules. */
  readonly injected: boolean;
  /** @internal The object is a deposed one. */
  readonly deposed?: boolean;
} & (
  | { readonly leaves: "nothing" }
  | { readonly leaves: "tainted" | "untracked"; readonly resource: TrackedObject; readonly links: Links }
);

/** The state's record of an object changed, and the object did not: it was read again, or its dependencies moved. */
export interface ResourceRefreshed {
  readonly type: "resource-refreshed";
  readonly resource: TrackedObject;
}

/** An object of the cloud entered the state: as the current one at its address, unless `deposed`. */
export interface ResourceImported {
  readonly type: "resource-imported";
  readonly resource: TrackedObject;
  readonly deposed?: boolean;
}

export interface ResourceMoved extends About {
  readonly type: "resource-moved";
  readonly to: string;
}

export interface ResourceTainted extends About {
  readonly type: "resource-tainted";
}

export interface ResourceDeposed extends About {
  readonly type: "resource-deposed";
}

export interface ResourceRestored extends About {
  readonly type: "resource-restored";
}

export interface ResourceFoundMissing extends About {
  readonly type: "resource-found-missing";
}

export interface ResourceForgotten extends About {
  readonly type: "resource-forgotten";
}

export interface ResourceDestroyed extends About {
  readonly type: "resource-destroyed";
  /** The object is a deposed one. */
  readonly deposed?: boolean;
}

export interface DataRead {
  readonly type: "data-read";
  readonly data: TrackedData;
}

export interface DataRemoved {
  readonly type: "data-removed";
  readonly address: string;
}

interface ProvisionerEvent extends About {
  readonly when: "create" | "destroy";
  /** Only `local-exec` has one. */
  readonly command?: string;
  /** Some argument holds a sensitive value, so the command is never shown. */
  readonly sensitive: boolean;
}

export interface ProvisionerRan extends ProvisionerEvent {
  readonly type: "provisioner-ran";
}

export interface ProvisionerFailed extends ProvisionerEvent {
  readonly type: "provisioner-failed";
}

export interface OutputSet {
  readonly type: "output-set";
  readonly output: TrackedOutput;
}

export interface OutputWithdrawn {
  readonly type: "output-withdrawn";
  readonly name: string;
}

/** The cloud changed behind the state's back. */
export interface CloudDrifted {
  readonly type: "cloud-drifted";
  readonly object: ObjectId;
  /** Where the state has the object, if it does. */
  readonly address?: string;
  /** Nothing when the object was deleted. */
  readonly now?: CloudObject;
  /** Nothing changed: an adopted state or a real record tells of the object for the first time. */
  readonly discovered?: boolean;
}

/** An event of a newer release, which its writer marked as an aside: it leaves the world alone. */
export interface UnknownAside {
  readonly type: "unknown-aside";
  /** Its type in the log. */
  readonly name: string;
}

/** The kinds of rule that a cloud has. See docs/rules.md. */
export type CloudRule =
  "names" | "held-names" | "in-use" | "parents" | "one-owner" | "guards" | "needs" | "stored-form";

/** The cloud changed an object by itself, because of the operation whose event comes just before its reactions. */
export interface CloudReacted {
  readonly type: "cloud-reacted";
  readonly object: ObjectId;
  /** Where the state has the object, if it does. */
  readonly address?: string;
  readonly rule: CloudRule;
  /** The object that brought it about, which may be this one. */
  readonly by: ObjectId;
  /** The attributes that changed. */
  readonly paths?: readonly string[];
  /** The fact behind it has no evidence. */
  readonly guess?: boolean;
  /** What the object is now. With neither this nor `remnant`, it was deleted. */
  readonly now?: CloudObject;
  /** What the object, which has gone already, leaves behind. */
  readonly remnant?: CloudObject;
}

export type Event =
  | StepStarted
  | StepFinished
  | ErrorRaised
  | ChangePlanned
  | OperationStarted
  | ResourceCreated
  | ResourceUpdated
  | ResourceFailed
  | ResourceRefreshed
  | ResourceImported
  | ResourceMoved
  | ResourceTainted
  | ResourceDeposed
  | ResourceRestored
  | ResourceFoundMissing
  | ResourceForgotten
  | ResourceDestroyed
  | DataRead
  | DataRemoved
  | ProvisionerRan
  | ProvisionerFailed
  | OutputSet
  | OutputWithdrawn
  | CloudDrifted
  | CloudReacted
  | UnknownAside;

/** An event with its place in the log, counted from 1, and the world that it led to. */
export interface Recorded {
  readonly position: number;
  readonly event: Event;
  readonly world: World;
}
