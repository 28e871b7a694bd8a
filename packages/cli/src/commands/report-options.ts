import { FAIL_LEVELS, type FailLevel } from "@tfsim/providers/knowledge/model.js";
import { type Command, Option } from "commander";

export interface ReportFlags {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly out?: string;
  readonly junit?: string;
  readonly sarif?: string;
  readonly markdown?: string;
  readonly annotations?: string;
  readonly failOn?: FailLevel;
}

/** All but `--out`, which each command describes itself. */
export function withReportOptions(command: Command): Command {
  return command
    .option("--baseline <file>", "accept the findings in this file (default: as tfsim.json says)")
    .option("--update-baseline", "write the findings to the --baseline file")
    .option("--junit <file>", "write a JUnit report")
    .option("--sarif <file>", "write a SARIF report")
    .option("--markdown <file>", "write a Markdown report, as for a pull request")
    .option("--annotations <file>", "write the commands that annotate lines in GitHub Actions")
    .addOption(new Option("--fail-on <level>", "the least severity that fails (default: error)").choices(FAIL_LEVELS));
}
