import { Command } from "commander";
import { type ReportFlags, withReportOptions } from "./report-options.js";
import { pipeable, type SharedFlags, wholeNumber, withSharedOptions, withVariableOptions } from "./shared-options.js";

export interface RehearseFlags extends SharedFlags, ReportFlags {
  readonly plan?: string;
  readonly state?: string;
  readonly from?: string;
  readonly seed?: number;
  readonly writeMoved?: string;
}

const EXAMPLES = `
Examples:
  tfsim rehearse --from origin/main --var-file prod.tfvars
  terraform show -json tfplan | tfsim rehearse --plan - --from origin/main --markdown rehearsal.md
  terraform state pull | tfsim rehearse --state - --write-moved moved.tf`;

export function rehearseCommand(): Command {
  const command = new Command("rehearse")
    .description("try one change before it is applied: in many orders, from every crash, and back")
    .argument("[dir]", "the folder of the root module, as it is after the change", ".")
    .option("--plan <file>", "start from what `terraform show -json` prints of a plan (- for standard input)", pipeable)
    .option("--state <file>", "start from this Terraform state (- for standard input)", pipeable)
    .option("--from <dir>", "the version before the change: a folder or a git revision")
    .option("--seed <n>", "picks invented ids and values (default: 1)", wholeNumber)
    .option("--write-moved <file>", "add the moved blocks that spare what is deleted and made again to this file")
    .option("--out <dir>", "save the scenario, log and page of the change and of each error and warning");
  return withSharedOptions(withVariableOptions(withReportOptions(command)))
    .addHelpText("after", EXAMPLES)
    .action(async (directory: string, flags: RehearseFlags) => {
      const { rehearseAction } = await import("./rehearse-action.js");
      process.exitCode = await rehearseAction(directory, flags);
    });
}
