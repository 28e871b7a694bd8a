import type { LearnFlags } from "@tfsim/providers/learn/write-lesson.js";
import { Command } from "commander";
import { collect } from "./shared-options.js";

const EXAMPLE = `
The provider is started only where loopback is the one network interface.

Example:
  unshare -rn sh -c 'ip link set lo up && tfsim learn aws --out aws.model.json'`;

export function learnCommand(): Command {
  return new Command("learn")
    .description("write a model by asking a real provider binary")
    .argument("<provider>", "a provider binary, or the name of one in .terraform/providers")
    .option("--out <file>", "where to write the model (default: standard output)")
    .option("--only <type>", "learn this type alone (repeatable)", collect)
    .option("--json", "print the summary as JSON")
    .addHelpText("after", EXAMPLE)
    .action(async (provider: string, flags: LearnFlags) => {
      const { writeLesson } = await import("@tfsim/providers/learn/write-lesson.js");
      const { outputAt, prepareOutputs } = await import("./outputs.js");
      prepareOutputs(outputAt(flags.out), [provider]);
      await writeLesson(provider, flags);
    });
}
