import type { DiagnosticCode } from "@tfsim/core/labels.js";
import type { GivenAnswers } from "@tfsim/providers/answers/given.js";
import type { Step } from "@tfsim/sim/engine/step.js";
import type { Circumstances } from "@tfsim/sim/scenario/circumstances.js";
import type { Severity } from "../lifecycle/breach.js";
import type { Lifecycle } from "../lifecycle/move.js";
import type { Location } from "./location.js";
import type { Spot } from "./spots.js";

/** A scenario as `tfsim run` reads it. Its paths are absolute. */
export interface FindingScenario extends Circumstances {
  readonly description: string;
  readonly seed: number;
  readonly state?: string;
  readonly plan?: string;
  /** @internal What other stacks of the repository give its data sources. */
  readonly answers?: GivenAnswers;
  readonly steps: readonly Step[];
}

/** The line of source that a finding lies on. */
export interface Excerpt {
  readonly text: string;
  /** Stretches of the text, each with the value that it had, if that is known. */
  readonly marks: readonly { readonly start: number; readonly end: number; readonly label: string }[];
  /** @internal The further lines of an expression that failed. */
  readonly following?: readonly Excerpt[];
}

/** A finding as people read it. It holds no sensitive value, and its wording may change in any release. */
export interface Explanation {
  readonly steps: readonly { readonly action: string; readonly notes: readonly string[] }[];
  /** The last step fails, with the finding's summary as its error. */
  readonly fails?: true;
  /** How many steps the lifecycle had when it was found. */
  readonly shrunkFrom: number;
  /** @internal The instance, block or output that it is about. */
  readonly address?: string;
  readonly excerpt?: Excerpt;
  /** What led to it, traced through the events. */
  readonly causes: readonly string[];
  readonly advice?: string;
}

/** Whether a real binary gave the results of a finding's scenario. */
export interface Verdict {
  readonly confirmed: boolean;
  /** With its version: `Terraform 1.15.5`. */
  readonly binary: string;
  /** Why it is not confirmed. */
  readonly reason?: string;
}

/** One command of a recovery. `apply` with no option is a plain `terraform apply`. */
export type RecoveryStep =
  | { readonly do: "apply" | "destroy"; readonly target?: readonly string[]; readonly replace?: readonly string[] }
  | { readonly do: "state rm" | "untaint"; readonly address: string }
  /** `id` is null where only the cloud can tell it. */
  | { readonly do: "import"; readonly address: string; readonly id: string | null };

/** The shortest way found out of a failed apply. In the simulation, a plan after it is empty. */
export interface Recovery {
  readonly steps: readonly RecoveryStep[];
  /** The steps as a shell takes them. */
  readonly commands: readonly string[];
  /** What it deletes beyond what the failed apply meant to. None of it holds data. */
  readonly deletes: readonly string[];
  /** What it leaves in the cloud and not in the state. */
  readonly abandons: readonly string[];
  /** It starts from the crash, since applying again does harm that no command undoes. */
  readonly beforeRetry?: true;
  /** For an object that a failed create left untracked: the block that does what the `import` command does. */
  readonly importBlock?: string;
}

/** An edit of the module that was tried in the simulation, and that mends a finding. */
export interface Remedy {
  /** What to do, and what that replaces on a running stack, if anything. */
  readonly description: string;
  /** A unified diff, with paths from the module's folder. Sensitive values in it are hidden. */
  readonly diff: string;
  /** @internal The whole text of the edited files, and what now declines the finding's inputs, if anything. */
  readonly tried: { readonly texts: Readonly<Record<string, string>>; readonly declinedBy: string | undefined };
}

export interface Finding {
  /** Unique in one result, and fit for a file's name: `apply-succeeds-1`. */
  readonly name: string;
  readonly property: string;
  readonly severity: Severity;
  /** For a failed step, the code of its error. */
  readonly code?: DiagnosticCode;
  /** For a failed step, the summary of its error. */
  readonly summary: string;
  readonly detail: string;
  /** Relative to the module. Null when no line is to blame. */
  readonly file: string | null;
  readonly line: number | null;
  /** Other lines that fail for the same reason, and those that declare a variable whose type or default is at fault. */
  readonly also: readonly Location[];
  /** The name of an earlier finding of which this is a variation: it has the same cause, or is the same mistake. */
  readonly like?: string;
  /** The guesses that it rests on. With any, it is at most a warning. */
  readonly assumes: readonly string[];
  /** Present when the inputs are to blame, and the module should refuse them: what callers must do, as in "set var.name". */
  readonly unguarded?: string;
  /** It takes more than one command from an empty state to show it. */
  readonly needsLifecycle: boolean;
  /** Stays the same when lines move. */
  readonly fingerprint: string;
  /** @internal Those of the lines in `also`. A baseline that holds any of them accepts the finding. */
  readonly alsoFingerprints: readonly string[];
  /** @internal Each line that fails, its own first. */
  readonly spots: readonly Spot[];
  /** @internal What a search played to show it. */
  readonly moves?: Lifecycle;
  /**
   * The shortest lifecycle found that shows it. It holds the values of sensitive variables too, and has no steps
   * if the text of the module is proof enough.
   */
  readonly scenario: FindingScenario;
  readonly explanation: Explanation;
  /** @internal In a repository: the folders that show it, if there is any beside the one that holds its line. */
  readonly reachedFrom?: readonly string[];
  /** @internal In a repository: the environments of its stack that show it. */
  readonly environments?: readonly string[];
  /** Only ever one that was verified. */
  readonly remedy?: Remedy;
  /** @internal The key of the breach that `moves` end in. */
  readonly key?: string;
  /** Only after `check --confirm`. */
  readonly confirmation?: Verdict;
  /** Only in a rehearsal, where the last step leaves the user stuck and a way out was found. */
  readonly recovery?: Recovery;
  /** @internal The scenario without its secrets, for reports. */
  readonly shownScenario?: FindingScenario;
}

/** Whether it has steps to show, save or confirm. */
export const hasLifecycle = ({ scenario }: Pick<Finding, "scenario">): boolean => scenario.steps.length > 0;

/** Why a module could not be applied even once. */
export interface Obstacle extends Pick<Finding, "summary" | "detail" | "file" | "line"> {
  /** The variables that most likely need a value from you. */
  readonly supply: readonly string[];
  /** Present when it is the values that you passed for these variables that do not apply. Others may have. */
  readonly refused?: readonly string[];
  /** @internal In a report: the module was not even loaded. */
  readonly loads?: false;
  /** @internal In a repository: the environment that it stops, where others were checked. */
  readonly environment?: string | undefined;
}
