import { existsSync, statSync } from "node:fs";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { Recorded } from "@tfsim/events/events.js";
import { startsOwnLog } from "@tfsim/events/log/decoder.js";
import { readLines } from "@tfsim/events/log/lines.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { type RunResult, runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { Subject } from "rxjs";
import { remarkLines } from "../text/remarks.js";
import { downloadForScenario } from "./downloads.js";
import { outputAt, prepareOutputs } from "./outputs.js";
import { loadOptionsFrom, type SharedFlags } from "./shared-options.js";

export interface RunFlags extends SharedFlags {
  readonly seed?: number;
  readonly log?: string;
}

function holdsOtherThanLog(path: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile() || statSync(path).size === 0) return false;
  return !ifUsable(() => {
    const [firstLine = ""] = readLines(path);
    return startsOwnLog(firstLine);
  });
}

/** Gives the exit status. */
export async function runAction(file: string, flags: RunFlags): Promise<number> {
  await downloadForScenario(file, flags);
  const scenario = await loadScenario(file, loadOptionsFrom(flags));
  const seed = flags.seed ?? scenario.seed ?? 0;
  // A log is written as the steps run, and only running them tells whether they read the file that it would replace.
  if (flags.log !== undefined && holdsOtherThanLog(flags.log)) ifUsable(() => runScenario(scenario, { seed }));
  prepareOutputs(outputAt(flags.log));
  const profile = flags.profile ?? scenario.profile ?? "terraform";
  const header = { profile, quirks: flags.quirk ?? [], seed };
  const events = new Subject<Recorded>();
  const log =
    flags.log === undefined ? undefined : (await import("@tfsim/events/log/writer.js")).openLog(flags.log, header);
  if (log) events.subscribe(log);
  if (!flags.json) events.subscribe((await import("../text/print-steps.js")).printSteps());
  let result: RunResult;
  try {
    result = runScenario(scenario, { seed, observer: events });
  } catch (error) {
    // A step that cannot be run leaves the log cut short, and no earlier one set aside.
    log?.error(error);
    throw error;
  }
  log?.close();
  if (flags.json) console.log(JSON.stringify(result));
  else for (const line of remarkLines(result.remarks)) console.log(line);
  return result.steps.every(({ ok }) => ok) ? 0 : 1;
}
