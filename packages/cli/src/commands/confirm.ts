import { Command, Option } from "commander";
import type { ConfirmFlags } from "./confirm-action.js";
import { wholeNumber, withSharedOptions } from "./shared-options.js";

const EXAMPLES = `
Examples:
  tfsim confirm .tfsim/destroy-succeeds-1.scenario.json
  tfsim confirm scenario.json --binary tofu --json`;

export const binaryOption = (): Option =>
  new Option("--binary <name|path>", "terraform, tofu or a path (default: the profile's, else the other)");

export function confirmCommand(): Command {
  const command = new Command("confirm")
    .description("run a scenario on a real terraform or tofu with simulated providers, and compare")
    .argument("<scenario>", "a scenario file")
    .addOption(binaryOption())
    .option("--seed <n>", "decides ids and random values (default: the scenario's, or 0)", wholeNumber);
  return withSharedOptions(command)
    .addHelpText("after", EXAMPLES)
    .action(async (scenario: string, flags: ConfirmFlags) => {
      const { confirmAction } = await import("./confirm-action.js");
      process.exitCode = await confirmAction(scenario, flags);
    });
}
