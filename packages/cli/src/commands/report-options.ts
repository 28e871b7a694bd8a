import type { Command } from "commander";

export interface ReportFlags {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly out?: string;
  readonly junit?: string;
  readonly sarif?: string;
  readonly markdown?: string;
}

/** All but `--out`, which each command describes itself. */
export function withReportOptions(command: Command): Command {
  return command
    .option("--baseline <file>", "accept the findings in this file")
    .option("--update-baseline", "write the findings to the --baseline file")
    .option("--junit <file>", "write a JUnit report")
    .option("--sarif <file>", "write a SARIF report")
    .option("--markdown <file>", "write a Markdown report, as for a pull request");
}
