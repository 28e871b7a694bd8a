import { getSystemErrorMap } from "node:util";
import { InputError } from "@tfsim/core/diagnostics.js";

/** The system's refusal as a message that names the file. Any other error is given back as it is. */
export function fileError(error: unknown, verb: "read" | "written", file: string): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  return cause ? new InputError(`cannot be ${verb}: ${cause[1]}`, file) : error;
}

/** Runs something that writes `path`, and throws the system's refusal as `fileError` words it. */
export function writing(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw fileError(error, "written", path);
  }
}
