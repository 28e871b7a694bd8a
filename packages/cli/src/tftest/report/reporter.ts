import type { FileResult, Remark, Status, Summary } from "../results.js";
import type { TestFile } from "../test-file.js";

/** Tells of a suite as it runs. */
export interface Reporter {
  /** What belongs to no one test file. */
  remarks(remarks: readonly Remark[]): void;
  found(files: readonly TestFile[]): void;
  starting(file: TestFile): void;
  finished(result: FileResult): void;
  concluded(summary: Summary): void;
}

/** Terraform shows an error as a failure. */
export const wordFor = (status: Status): string => (status === "error" ? "fail" : status);

export const verdictOf = ({ status }: Summary): string => (status === "pass" ? "Success!" : "Failure!");

export function countsOf({ passed, failed, errored, skipped }: Summary): string {
  return `${passed} passed, ${failed + errored} failed${skipped > 0 ? `, ${skipped} skipped` : ""}.`;
}

/** What a file's result rests on. A guessed schema is worth a word only when it may explain a failure. */
export function notesOn({ status, simulated, inferred }: FileResult): string[] {
  const notes = simulated.length === 0 ? [] : [`Not mocked, so simulated by tfsim: ${simulated.join(", ")}`];
  if (status === "pass" || inferred.length === 0) return notes;
  return [
    ...notes,
    `Types were inferred for ${inferred.join(", ")}. If Terraform passes, give tfsim the real --schema.`,
  ];
}
