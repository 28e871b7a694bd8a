import { Command } from "commander";
import type { RunFlags } from "./run-action.js";
import { wholeNumber, withSharedOptions, withVariableOptions } from "./shared-options.js";

const EXAMPLES = `
Examples:
  tfsim run scenario.json
  tfsim run scenario.json --profile sound --seed 7 --log run.jsonl`;

export function runCommand(): Command {
  return withSharedOptions(withVariableOptions(new Command("run")))
    .description("run one scenario, and go on after a step that fails")
    .argument("<scenario>", "a scenario file")
    .option("--seed <n>", "decides ids and the order of ready operations (default: the scenario's, or 0)", wholeNumber)
    .option("--log <file>", "record every event")
    .addHelpText("after", EXAMPLES)
    .action(async (scenario: string, flags: RunFlags) => {
      const { runAction } = await import("./run-action.js");
      process.exitCode = await runAction(scenario, flags);
    });
}
