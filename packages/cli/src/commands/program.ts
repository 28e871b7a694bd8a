import { readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { Command } from "commander";
import { checkCommand } from "./check.js";
import { confirmCommand } from "./confirm.js";
import { evalCommand } from "./eval.js";
import { learnCommand } from "./learn.js";
import { rehearseCommand } from "./rehearse.js";
import { replayCommand } from "./replay.js";
import { runCommand } from "./run.js";
import { testCommand } from "./test.js";

export function program(): Command {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<
    string,
    string
  >;
  const tfsim = new Command("tfsim")
    .description(description as string)
    .version(version as string)
    .showHelpAfterError("(add --help for usage)")
    .exitOverride()
    .addHelpText("after", "\nExample:\n  tfsim check modules/network");
  for (const command of [
    checkCommand(),
    rehearseCommand(),
    testCommand(),
    runCommand(),
    confirmCommand(),
    replayCommand(),
    evalCommand(),
    learnCommand(),
  ]) {
    tfsim.addCommand(command.copyInheritedSettings(tfsim));
  }
  return tfsim;
}
