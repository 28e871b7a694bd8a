import type { Caller, Fault } from "@tfsim/events/events.js";

export type { Caller, Fault };

// Steps are plain JSON, as a scenario file holds them.

/** Variable values or attributes as JSON data. A `Value` may stand for any of them. */
export type Values = Readonly<Record<string, unknown>>;

export interface Sticky {
  /** The root module's folder, relative to the scenario file. It stays until another step sets it. */
  readonly module?: string;
  /** With `module`: the git revision at which that folder is read. */
  readonly revision?: string;
  /** All variable values. They stay until another step replaces them whole. */
  readonly vars?: Values;
}

export interface CommandStep extends Sticky {
  readonly do: "apply" | "plan" | "refresh" | "destroy";
  readonly faults?: readonly Fault[];
  /** As `-target`. */
  readonly target?: readonly string[];
  /** As `-replace`. */
  readonly replace?: readonly string[];
  /** False is `-refresh=false`. */
  readonly refresh?: boolean;
  /** Seeds the choice among ready operations; 0 takes them as they become ready. The default is the run's seed. */
  readonly schedule?: number;
  /** Stops the step after this many events, not counting the one that starts it. */
  readonly interruptAfter?: number;
  /** Sets the state aside first, and leaves its objects in the cloud, as a second user of the module would find them. */
  readonly newState?: boolean;
  /** What the root module would meet as a called one, in this step only. */
  readonly caller?: Caller;
}

/** Changes the cloud behind the state's back: `address` with `delete` or `set`, or `create` with `set`. */
export interface DriftStep extends Sticky {
  readonly do: "drift";
  readonly address?: string;
  readonly delete?: boolean;
  /** The type of a new object. */
  readonly create?: string;
  readonly set?: Values;
}

export type Step = CommandStep | DriftStep;
