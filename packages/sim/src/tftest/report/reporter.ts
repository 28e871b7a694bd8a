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

export function simulatedNote({ simulated }: FileResult): string | undefined {
  return simulated.length === 0 ? undefined : `Not mocked, so simulated by tfsim: ${simulated.join(", ")}`;
}
