import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";

/** On standard error, which `--json` leaves to people. */
export function printWarnings(warnings: readonly Diagnostic[] = []): void {
  for (const warning of warnings) console.error(`tfsim: warning: ${printable(InputError.from(warning).message)}`);
}
