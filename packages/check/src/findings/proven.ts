import type { CheckOptions } from "../options.js";
import type { Setup } from "../search/setup.js";
import type { UnnamedFinding } from "./explain.js";
import { inspected } from "./inspected.js";
import { missingOutputs } from "./missing-outputs.js";

/** All the findings that need no lifecycle. */
export const proven = (setup: Setup, { statesRead = [] }: CheckOptions): UnnamedFinding[] => [
  ...inspected(setup),
  ...statesRead.flatMap((read) => missingOutputs(setup, read)),
];
