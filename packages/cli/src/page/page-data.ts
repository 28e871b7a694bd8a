// What a page embeds, and its script draws. All text in it is safe to show: no sensitive value is here.

export type Condition = "ready" | "tainted" | "deposed" | "drifted" | "missing" | "untracked" | "dangling";

export type Mark = "planned" | "created" | "changed" | "removed" | "ran" | "drift" | "fault" | "error";

/** A part of a value before and after an event, each in full. */
export interface Difference {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  /** It forces a replacement. */
  readonly forces?: boolean;
}

export interface PageEvent {
  readonly text: string;
  /** An index into `lanes`. */
  readonly lane?: number;
  readonly mark?: Mark;
  readonly detail?: string;
  readonly differences?: readonly Difference[];
}

/** A variable that is given a value in a step, or that was given one in the command before it. */
export interface ShownInput {
  readonly name: string;
  readonly value?: string;
  /** Only where it is changed. */
  readonly before?: string;
  readonly isChanged: boolean;
  readonly isInherited: boolean;
}

export interface PageStep {
  readonly action: string;
  /** Positions of events, counted from 1. */
  readonly first: number;
  readonly last: number;
  readonly outcome: "succeeded" | "failed" | "interrupted" | "unfinished";
  readonly inputs: readonly ShownInput[];
  readonly flags: readonly string[];
  /** How the terminal tells it. Nothing for a step that only leads up to what the page is about. */
  readonly notes?: readonly string[];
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

/** An object that an output references in vain, from an event on and before another. */
export interface Absence {
  readonly text: string;
  readonly from: number;
  readonly until?: number;
}

export interface Lane {
  readonly address: string;
  /** A `block` holds nothing, and has a lane for its errors: a variable, a local, a module call. */
  readonly kind: "resource" | "data" | "output" | "block";
  readonly phases: readonly Phase[];
  readonly absences?: readonly Absence[];
}

/** An object goes from one lane to another. */
export interface Move {
  readonly position: number;
  readonly from: number;
  readonly to: number;
}

export interface TimelinePoint {
  readonly position: number;
  readonly lane?: number;
}

export interface Problem extends TimelinePoint {
  readonly kind: "fault" | "error" | "invariant" | "note";
  readonly text: string;
}

export type Severity = "error" | "warning" | "note";

export interface SourceLine {
  readonly number: number;
  readonly pieces: readonly (readonly [text: string, isMarked: boolean])[];
  readonly values: readonly (readonly [expression: string, value: string])[];
}

export interface PageFinding {
  readonly name: string;
  readonly severity: Severity;
  readonly property: string;
  readonly promise?: string;
  readonly summary: string;
  readonly address?: string;
  readonly place: string;
  readonly source: readonly SourceLine[];
  readonly reasons: readonly string[];
  /** The description of its remedy, or else what usually helps. */
  readonly advice?: string;
  /** The lines of its remedy. */
  readonly diff?: readonly string[];
  readonly wayOut: readonly string[];
}

/** What the page tells before its timeline. */
export interface Account {
  readonly command: string;
  readonly module: string;
  /** Only on the page of a whole rehearsal. Any other has one finding, which its log shows. */
  readonly verdict?: { readonly severity: Severity; readonly text: string };
  readonly findings: readonly PageFinding[];
  readonly sections: readonly { readonly title: string; readonly lines: readonly string[] }[];
}

export interface PageData {
  readonly title: string;
  readonly facts: readonly string[];
  readonly warnings: readonly string[];
  readonly account?: Account;
  readonly opening: TimelinePoint;
  readonly steps: readonly PageStep[];
  readonly events: readonly PageEvent[];
  readonly lanes: readonly Lane[];
  readonly moves: readonly Move[];
  readonly tables: readonly (readonly Row[])[];
  /** In the order of their events. */
  readonly problems: readonly Problem[];
}
