import type { Finding } from "@tfsim/check/findings/finding.js";
import { shellWord } from "@tfsim/core/shell-word.js";
import { scenarioPath } from "../report/report.js";
import type { ReportFlags } from "./report-options.js";
import type { SharedFlags } from "./shared-options.js";

const pathWord = (path: string): string => (path.startsWith("-") ? `./${path}` : path);

function flag(name: string, values: string | number | readonly string[] | undefined): string[] {
  return [values ?? []].flat().flatMap((value) => [`--${name}`, String(value)]);
}

/** The shell command that shows a finding again. Without `--out` there is no file yet, so it says how to get one. */
export function reproducer(flags: SharedFlags & ReportFlags): (finding: Finding) => string {
  const shared = [
    ...flag("schema", flags.schema),
    ...flag("model", flags.model),
    ...flag("profile", flags.profile),
    ...flag("quirk", flags.quirk),
    ...flag("workspace", flags.workspace),
    ...flag("allow-read", flags.allowRead),
  ];
  return (finding) => {
    const command = ["tfsim", "run", pathWord(scenarioPath(flags.out ?? ".tfsim", finding)), ...shared]
      .map(shellWord)
      .join(" ");
    return flags.out === undefined ? `${command}  # after a check with --out .tfsim` : command;
  };
}
