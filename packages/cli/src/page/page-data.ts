// What a page embeds, and its script draws. All text in it is safe to show: no sensitive value is here.

export type Condition = "ready" | "tainted" | "deposed" | "drifted" | "missing" | "untracked" | "dangling";

export type Mark = "planned" | "created" | "changed" | "removed" | "ran" | "drift" | "fault" | "error";

export interface PageEvent {
  readonly text: string;
  /** An index into `lanes`. */
  readonly lane?: number;
  readonly mark?: Mark;
  readonly detail?: string;
}

export interface PageStep {
  readonly action: string;
  /** Positions of events, counted from 1. */
  readonly first: number;
  readonly last: number;
  readonly outcome: "succeeded" | "failed" | "interrupted" | "unfinished";
  readonly inputs: readonly string[];
}

/** A name, what the state holds, what the cloud holds, and whether the two differ. */
export type Row = readonly [name: string, state: string, cloud: string, differs: boolean];

/** An object, a data source's result or an output's value. */
export interface Holding {
  readonly title: string;
  readonly condition: Condition;
  /** A word or two for each side. */
  readonly state: string;
  readonly cloud: string;
  /** An index into `tables`. */
  readonly table: number;
}

/** What a lane holds from an event on, until its next phase. */
export interface Phase {
  readonly from: number;
  readonly holdings: readonly Holding[];
}

export interface Lane {
  readonly address: string;
  readonly kind: "resource" | "data" | "output";
  readonly phases: readonly Phase[];
}

export interface Problem {
  readonly position: number;
  readonly lane?: number;
  readonly kind: "fault" | "error" | "invariant" | "note";
  readonly text: string;
}

export interface PageData {
  readonly title: string;
  readonly facts: readonly string[];
  readonly warnings: readonly string[];
  readonly steps: readonly PageStep[];
  readonly events: readonly PageEvent[];
  readonly lanes: readonly Lane[];
  readonly tables: readonly (readonly Row[])[];
  readonly problems: readonly Problem[];
}
