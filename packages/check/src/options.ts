import { InputError } from "@tfsim/core/diagnostics.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { Finding } from "./findings/finding.js";
import type { StateRead } from "./findings/missing-outputs.js";
import type { CustomProperty } from "./properties/custom.js";

export interface Progress {
  readonly phase: "searching" | "shrinking";
  /** Runs while searching, causes while shrinking. */
  readonly done: number;
  /** Infinite when only `time` ends the search. */
  readonly total: number;
  /** Distinct causes met so far. */
  readonly causes: number;
}

export interface CheckOptions extends LoadOptions {
  /** The version to upgrade from, as a folder, a git revision or loaded. Each run applies it first. */
  readonly from?: string | Configuration;
  /** A Terraform state file that each run starts from. */
  readonly state?: string;
  /** Run N depends on this and N alone. The default is 1. */
  readonly seed?: number;
  /** How many lifecycles to try. The default depends on the module's size alone; with `time`, there is no limit. */
  readonly runs?: number;
  /** Milliseconds within which the check ends, give or take a fifth. The result then depends on the machine's speed. */
  readonly time?: number;
  /** Makes only every `count`th run, beginning with the `index`th, counted from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /**
   * Threads to search on, which changes nothing but the speed. The default is 1, and up to 4 for a long search.
   * With `properties`, `providers` or a module that is already loaded, it is always 1.
   */
  readonly workers?: number;
  /** Rules of your own, searched and shrunk like the built-in ones. */
  readonly properties?: readonly CustomProperty[];
  /** @internal The part of the default number of runs to make. */
  readonly effort?: number;
  /** @internal The warm-up looks for no inputs beyond the written ones, since another check does. */
  readonly keepsToWritten?: boolean;
  /** @internal The module is known to be a root stack. */
  readonly isStack?: boolean;
  /** @internal The stacks of the repository whose state it reads. */
  readonly statesRead?: readonly StateRead[];
  /** False leaves out the search for remedies. */
  readonly remedies?: boolean;
  /** @internal Tries harder, and gives `fixes` for the findings that this picks. */
  readonly shouldFix?: (finding: Finding) => boolean;
  /** Ends the search early. What was found so far is still shrunk and returned. */
  readonly signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const MOST_WORKERS = 64;

/** Throws an `InputError` for a number that makes no sense. */
export function validateOptions({ runs, workers, seed, time, shard }: CheckOptions): void {
  const need = (name: string, value: number | undefined, low: number, high = Number.MAX_SAFE_INTEGER): void => {
    if (value === undefined || (Number.isInteger(value) && value >= low && value <= high)) return;
    const bounds = high === Number.MAX_SAFE_INTEGER ? `of at least ${low}` : `from ${low} to ${high}`;
    throw new InputError(`${name} must be a whole number ${bounds}`);
  };
  need("runs", runs, 1);
  need("seed", seed, 0);
  need("time", time, 1);
  need("workers", workers, 1, MOST_WORKERS);
  need("the number of shards", shard?.count, 1);
  need("the shard", shard?.index, 1, shard?.count);
}
