import type { CheckOptions } from "@tfsim/check/options.js";
import { Command, InvalidArgumentError, Option } from "commander";
import { binaryOption } from "./confirm.js";
import { type ReportFlags, withReportOptions } from "./report-options.js";
import { pipeable, type SharedFlags, wholeNumber, withSharedOptions, withVariableOptions } from "./shared-options.js";

export interface CheckFlags
  extends SharedFlags,
    ReportFlags,
    Pick<CheckOptions, "state" | "seed" | "runs" | "time" | "workers" | "shard"> {
  readonly from?: string;
  readonly recursive?: boolean;
  readonly since?: string;
  readonly cache?: boolean;
  readonly fix?: boolean;
  readonly confirm?: boolean;
  readonly binary?: string;
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function duration(text: string): number {
  const [, amount, unit = "s"] = /^(\d{1,9}(?:\.\d+)?)(ms|s|m|h)?$/.exec(text) ?? [];
  if (!Number(amount)) throw new InvalidArgumentError("Give a time such as 500ms, 60s or 5m.");
  return Math.ceil(Number(amount) * (MILLISECONDS[unit] as number));
}

function shard(text: string): CheckOptions["shard"] {
  const [, index, count] = /^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? [];
  if (index === undefined) throw new InvalidArgumentError("Give I/N, such as 1/4.");
  return { index: Number(index), count: Number(count) };
}

const EXAMPLES = `
Examples:
  tfsim check
  tfsim check modules/network --from origin/main
  tfsim check --fix
  tfsim check --recursive
  tfsim check --since origin/main --markdown tfsim.md
  tfsim check --baseline tfsim-baseline.json --sarif tfsim.sarif --out .tfsim`;

export function checkCommand(): Command {
  const command = new Command("check")
    .description("search a module's lifecycles for bugs")
    .argument("[dir]", "the module's folder", ".")
    .addOption(
      new Option("--recursive", "check every module and root stack at and below the folder").conflicts([
        "from",
        "state",
      ]),
    )
    .addOption(
      new Option(
        "--since <ref>",
        "the same, for only what has changed since this git revision, and only new findings",
      ).conflicts(["from", "state"]),
    )
    .option("--no-cache", "with --recursive, neither read nor keep results in the cache")
    .option("--from <dir>", "apply this older version first, then upgrade: a folder or a git revision")
    .option("--state <file>", "start each run from this Terraform state (- for standard input)", pipeable)
    .option("--seed <n>", "picks the runs (default: 1)", wholeNumber)
    .option("--runs <n>", "how many lifecycles to try (default: by the module's size)", wholeNumber)
    .option("--time <duration>", "end the check after about this long, such as 60s", duration)
    .option("--workers <n>", "threads to search on (default: up to 4 for a long search)", wholeNumber)
    .option("--shard <i/n>", "make only the i-th of every n runs", shard)
    .option("--out <dir>", "save each finding's scenario, log, page and regression test")
    .addOption(
      new Option("--fix", "write the verified remedies to the module's files, and check again").conflicts([
        "recursive",
        "since",
        "shard",
        "updateBaseline",
      ]),
    )
    .option("--confirm", "run each finding on a real terraform or tofu, with simulated providers")
    .addOption(binaryOption().implies({ confirm: true }));
  return withSharedOptions(withVariableOptions(withReportOptions(command)))
    .addHelpText("after", EXAMPLES)
    .action(async (directory: string, flags: CheckFlags) => {
      const action =
        flags.recursive || flags.since !== undefined
          ? (await import("./repository-action.js")).repositoryAction
          : (await import("./check-action.js")).checkAction;
      process.exitCode = await action(directory, flags);
    });
}
