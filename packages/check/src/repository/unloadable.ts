import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { CheckResult } from "../check.js";
import { pathFrom } from "./paths.js";

/** The result for a module that could not be checked at all, so that a report can tell of it. */
export function unloadable(error: Error, directory: string): CheckResult {
  const {
    file,
    line = null,
    reason = error.message,
  } = error instanceof InputError ? error : ({} as Partial<InputError>);
  // An error names a file from the module's folder, or as the user gave it.
  const path = file && [resolve(directory, file), resolve(file)].find((it) => existsSync(it) && statSync(it).isFile());
  const counts = { resources: 0, created: 0, replaced: 0, destroyed: 0, branches: 0, branchesTaken: 0 };
  return {
    findings: [],
    stats: { runs: 0, steps: 0, events: 0, excused: {} },
    coverage: { ...counts, neverCreated: [], whyNeverCreated: {}, neverTaken: [], references: 0, proved: 0 },
    obstacle: {
      summary: path || !file ? reason : error.message,
      detail: "",
      file: path ? pathFrom(resolve(directory), path) : null,
      line: path ? (line ?? 1) : null,
      supply: [],
      loads: false,
    },
  };
}
