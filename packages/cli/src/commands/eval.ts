import { Command } from "commander";
import { printWarnings } from "../text/print-warnings.js";
import { loadOptionsFrom, type SharedFlags, withSharedOptions, withVariableOptions } from "./shared-options.js";

const EXAMPLES = `
Examples:
  echo 'cidrsubnet(var.cidr, 8, 2)' | tfsim eval --var cidr=10.0.0.0/16
  echo '"local.names"' | tfsim eval modules/network --json`;

export function evalCommand(): Command {
  return withSharedOptions(withVariableOptions(new Command("eval")))
    .description("evaluate expressions from standard input, one a line, against a first plan")
    .argument("[dir]", "the root module", ".")
    .addHelpText("after", EXAMPLES)
    .action(async (directory: string, flags: SharedFlags) => {
      const [{ loadConfiguration }, { firstPlanEvaluator }, { answerLines }, { remarkLines }] = await Promise.all([
        import("@tfsim/sim/scenario/load-configuration.js"),
        import("../console/first-plan.js"),
        import("../console/answer-lines.js"),
        import("../text/remarks.js"),
      ]);
      await (await import("./downloads.js")).downloadForFolders([directory], flags);
      const configuration = loadConfiguration(directory, loadOptionsFrom(flags));
      for (const line of remarkLines(configuration.remarks)) console.error(line);
      printWarnings(configuration.warnings);
      const evaluate = firstPlanEvaluator(configuration);
      // With --json an error is an answer like any other.
      process.exitCode = (await answerLines(evaluate, flags.json === true)) || flags.json ? 0 : 1;
    });
}
