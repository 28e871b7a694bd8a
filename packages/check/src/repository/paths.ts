import { posix, relative, resolve, sep } from "node:path";
import { memoized } from "@tfsim/core/cached.js";
import { realPath } from "@tfsim/core/files/disk.js";
import type { CheckResult } from "../check.js";
import type { Finding } from "../findings/finding.js";
import { relocatedDiff } from "../remedies/diffs.js";

/** With forward slashes, and `.` for the folder itself. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, "/") || ".";

/** Turns paths from a module into paths from another folder. A link counts as its file, which is where a review shows it. */
export class Relocation {
  readonly pathOf: (path: string) => string;

  /** `start` is a real path. */
  constructor(module: string, start: string) {
    this.pathOf = memoized((path) => pathFrom(start, realPath(resolve(module, path))));
  }

  finding(finding: Finding): Finding {
    const spots = finding.spots.map((spot) => {
      const { file, folder } = spot;
      const isOfFile = file !== null && posix.dirname(file) === folder;
      return { ...this.#place(spot), folder: isOfFile ? posix.dirname(this.pathOf(file)) : this.pathOf(folder) };
    });
    const remedy = finding.remedy && { ...finding.remedy, diff: relocatedDiff(finding.remedy.diff, this.pathOf) };
    return {
      ...this.#place(finding),
      also: finding.also.map((it) => this.#place(it)),
      spots,
      ...(remedy && { remedy }),
    };
  }

  result(result: CheckResult): CheckResult {
    const { findings, coverage, obstacle, remarks, ignores } = result;
    return {
      ...result,
      findings: findings.map((it) => this.finding(it)),
      coverage: { ...coverage, neverTaken: coverage.neverTaken.map((it) => this.#place(it)) },
      ...(obstacle && { obstacle: this.#place(obstacle) }),
      ...(remarks && { remarks: remarks.map((it) => this.#place(it)) }),
      ...(ignores && { ignores: ignores.map((it) => this.#place(it)) }),
    };
  }

  #place<T extends { readonly file?: string | null }>(place: T): T {
    return place.file ? { ...place, file: this.pathOf(place.file) } : place;
  }
}
