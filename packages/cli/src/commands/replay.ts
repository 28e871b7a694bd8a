import { Command } from "commander";
import type { ReplayFlags } from "../replay/replay-file.js";
import { collect, wholeNumber } from "./shared-options.js";

const EXAMPLES = `
Examples:
  tfsim replay run.jsonl --html run.html
  tfsim replay run.jsonl --until 42 --why output.url
  terraform apply -json -auto-approve > apply.jsonl; tfsim replay apply.jsonl`;

export function replayCommand(): Command {
  return new Command("replay")
    .description("fold a recorded log and check its invariants; it needs no .tf file")
    .argument("<log>", "a log of tfsim's, or what Terraform or OpenTofu printed with -json")
    .option("--until <n>", "stop after event N, and show the state beside the cloud", wholeNumber)
    .option("--why <address>", "list the events that made a resource, or output.NAME, what it is")
    .option("--html <file>", "write the log as a self-contained page")
    .option("--state-out <file>", "write the state as a version 4 terraform.tfstate")
    .option("--schema <file>", "for --state-out: output of `terraform providers schema -json` (repeatable)", collect)
    .option("--json", "print JSON alone on standard output")
    .addHelpText("after", EXAMPLES)
    .action(async (log: string, flags: ReplayFlags) => {
      const { replayFile } = await import("../replay/replay-file.js");
      process.exitCode = (await replayFile(log, flags)) ? 0 : 1;
    });
}
