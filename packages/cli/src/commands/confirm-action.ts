import { constants } from "node:os";
import type { Finding } from "@tfsim/check/findings/finding.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { chooseBinary } from "../confirm/binary/find.js";
import { confirmScenario } from "../confirm/confirm.js";
import { confirmFindings } from "../confirm/findings.js";
import { confirmationText } from "../confirm/text.js";
import { STDOUT_COLORS } from "../text/colors.js";
import { downloadForScenario } from "./downloads.js";
import { loadOptionsFrom, type SharedFlags } from "./shared-options.js";

export interface ConfirmFlags extends SharedFlags {
  readonly binary?: string;
  readonly seed?: number;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** On Ctrl-C or a kill, lets the work clean up, and then ends the process as a shell expects. */
async function cleaningUp<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(128 + constants.signals[name]);
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    if (controller.signal.aborted) process.exit(controller.signal.reason);
    for (const name of SIGNALS) process.off(name, abort);
  }
}

/** For `check --confirm`. The binary is looked for now, so that a missing one does not waste a search. */
export async function findingConfirmer(
  flags: ConfirmFlags,
): Promise<(findings: readonly Finding[]) => Promise<Finding[]>> {
  const binary = await chooseBinary(flags.binary, flags.profile);
  return (findings) => cleaningUp((signal) => confirmFindings(findings, binary, loadOptionsFrom(flags), signal));
}

/** Gives the exit status. */
export async function confirmAction(file: string, flags: ConfirmFlags): Promise<number> {
  const { confirmation, scenario, binary } = await cleaningUp(async (signal) => {
    const binary = await chooseBinary(flags.binary, flags.profile);
    const settled = { ...flags, profile: flags.profile ?? binary.profile };
    await downloadForScenario(file, settled);
    const scenario = await loadScenario(file, loadOptionsFrom(settled));
    return {
      scenario,
      binary,
      confirmation: await confirmScenario(scenario, { binary: binary.path, seed: flags.seed, signal }),
    };
  });
  console.log(
    flags.json
      ? JSON.stringify({ binary: binary.name, ...confirmation })
      : confirmationText(confirmation, scenario, binary.name, STDOUT_COLORS, flags.seed),
  );
  return confirmation.agrees ? 0 : 1;
}
