import { Command, Option, type ParseOptionsResult } from "commander";
import { collect, type SharedFlags, wholeNumber, withSharedOptions, withVariableOptions } from "./shared-options.js";

export interface TestFlags extends SharedFlags {
  readonly filter?: string[];
  readonly testDirectory?: string;
  readonly verbose?: boolean;
  readonly junitXml?: string;
  readonly color: boolean;
  readonly watch?: boolean;
}

/** Takes Terraform's `-flag` for `--flag`. */
class SingleDashCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const flags = new Set(["--help", ...this.options.map(({ long }) => long)]);
    return super.parseOptions(args.map((arg) => (flags.has(`-${arg.split("=")[0]}`) ? `-${arg}` : arg)));
  }
}

const EXAMPLES = `
Each flag also works with one dash, as in Terraform.

Examples:
  tfsim test
  tfsim test modules/network -filter=tests/unit.tftest.hcl -var env=dev
  tfsim test --watch`;

export function testCommand(): Command {
  const command = new SingleDashCommand("test")
    .description("run a module's .tftest.hcl files, as `terraform test` does")
    .argument("[dir]", "the module's folder", ".")
    .option("--filter <file>", "run only this test file, named from the module's folder (repeatable)", collect)
    .option("--test-directory <dir>", "where the test files are, beside the module's own folder (default: tests)")
    .option("--verbose", "print each run's plan or state")
    .option("--junit-xml <file>", "write a JUnit report")
    .option("--no-color", "print no colours")
    .option("--watch", "run again whenever a file is saved")
    .addOption(new Option("--parallelism <n>", "accepted for Terraform's sake").argParser(wholeNumber).hideHelp());
  return withSharedOptions(withVariableOptions(command))
    .addHelpText("after", EXAMPLES)
    .action(async (directory: string, flags: TestFlags) => {
      const { testAction } = await import("./test-action.js");
      process.exitCode = await testAction(directory, flags, command.parent?.version() ?? "");
    });
}
