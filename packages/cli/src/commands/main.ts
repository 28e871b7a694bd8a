import { InputError } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import { CommanderError } from "commander";
import { program } from "./program.js";

const BAD_USAGE = 2;

// A reader such as `head` may leave early, which is no error of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

function fail(error: unknown): void {
  if (error instanceof InputError) console.error(`tfsim: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_USAGE;
}

program().parseAsync().catch(fail);
