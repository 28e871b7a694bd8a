import { describeWanted, HOW_TO_GET_MODULES, type MissingModule } from "@tfsim/core/config/remote/missing.js";
import { printable } from "@tfsim/core/printable.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { counted } from "./wording.js";

/** A line for each source, with all of its calls. */
export function missingModuleLines(missing: readonly MissingModule[] = []): string[] {
  const calls = new Map<string, Set<string>>();
  for (const module of missing) {
    const wanted = describeWanted(module);
    calls.set(
      wanted,
      (calls.get(wanted) ?? new Set<string>()).add(`${module.address} (${module.file}:${module.line})`),
    );
  }
  if (calls.size === 0) return [];
  const [is, its] = calls.size === 1 ? ["is", "its"] : ["are", "their"];
  return [
    `${counted(calls.size, "module")} ${is} not installed, so ${its} resources were left out, ${its} arguments were not checked, and ${its} outputs were guessed:`,
    ...[...calls].map(([wanted, places]) => `  ${wanted}: ${[...places].join(", ")}`),
    HOW_TO_GET_MODULES,
  ].map(printable);
}

/** For a command whose standard output has no place for it. */
export function warnOfMissingModules(configurations: readonly Configuration[]): void {
  const lines = missingModuleLines(configurations.flatMap(({ missingModules }) => missingModules));
  if (lines.length > 0) process.stderr.write(`${lines.join("\n")}\n`);
}
