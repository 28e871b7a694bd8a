import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Circumstances } from "@tfsim/sim/scenario/circumstances.js";
import type { Inputs } from "./data.js";

export const PROVIDER_SETTINGS = "provider.settings";

export const GUESSED = "tfsim.guessed";
export const ABSENT = "tfsim.absent";
export const WAIVED = "tfsim.waived";
/** What an unknown `count` or `for_each` reads is applied first. */
export const GROWN = "tfsim.grown";

export const CONCESSIONS: readonly string[] = [GUESSED, ABSENT, WAIVED, GROWN];

export const CIRCUMSTANCES: readonly string[] = [WORKSPACE, PROVIDER_SETTINGS, ...CONCESSIONS];

export const concessionsIn = (inputs: Inputs): Inputs =>
  Object.fromEntries(Object.entries(inputs).filter(([name]) => CONCESSIONS.includes(name)));

export function withEntry(inputs: Inputs, list: typeof GUESSED | typeof ABSENT | typeof WAIVED, entry: string): Inputs {
  return { ...inputs, [list]: [...new Set([...((inputs[list] ?? []) as string[]), entry])] };
}

export function circumstancesIn(inputs: Inputs): Circumstances {
  return {
    workspace: inputs[WORKSPACE] as Circumstances["workspace"],
    providerSettings: inputs[PROVIDER_SETTINGS] as Circumstances["providerSettings"],
    guessed: inputs[GUESSED] as Circumstances["guessed"],
    absent: inputs[ABSENT] as Circumstances["absent"],
    waived: inputs[WAIVED] as Circumstances["waived"],
  };
}
