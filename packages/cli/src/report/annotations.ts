// GitHub's workflow commands, which put a finding on its line of a pull request.
import { gravityOf } from "@tfsim/check/lifecycle/breach.js";
import { printable } from "@tfsim/core/printable.js";
import { byCause } from "./causes.js";
import { messageLines } from "./finding-text.js";
import { ignoreMessage } from "./ignores.js";
import { type FindingsReport, repositoryPaths } from "./report.js";
import { obstacleLines } from "./terminal.js";

interface Annotation {
  readonly severity: "error" | "warning";
  readonly file: string | null;
  readonly line: number | null;
  readonly title: string;
  readonly lines: readonly string[];
}

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

function command({ severity, file, line, title, lines }: Annotation): string {
  const properties = Object.entries({ file, line, title }).flatMap(([key, value]) =>
    value === null ? [] : `${key}=${escaped(printable(String(value)), /[%:,]/g)}`,
  );
  return `::${severity} ${properties.join(",")}::${escaped(lines.map(printable).join("\n"), /[%\n]/g)}\n`;
}

function annotationsOf(report: FindingsReport): Annotation[] {
  const { obstacle, isObstacleOld, ignores = [] } = report;
  const found = byCause(report.findings).flatMap(({ finding }): Annotation[] => {
    const { severity, file, line, property } = finding;
    return severity === "note"
      ? []
      : [{ severity, file, line, title: `tfsim ${property}`, lines: messageLines(finding) }];
  });
  const stopped: Annotation[] =
    obstacle && !isObstacleOld
      ? [
          {
            ...obstacle,
            severity: "error",
            title: `tfsim could not check ${report.folder ?? report.directory}`,
            lines: obstacleLines(obstacle),
          },
        ]
      : [];
  const stale = ignores.flatMap((it): Annotation[] => {
    const message = ignoreMessage(it);
    return message ? [{ ...it, severity: "warning", title: "tfsim:ignore", lines: [message] }] : [];
  });
  const pathOf = repositoryPaths(report);
  return [...stopped, ...found, ...stale].map((it) => ({ ...it, file: it.file && pathOf(it.file) }));
}

/** The gravest first, since GitHub shows only the first ten of each kind. */
export function annotations(reports: readonly FindingsReport[]): string {
  return reports
    .flatMap(annotationsOf)
    .sort((a, b) => gravityOf(a) - gravityOf(b))
    .map(command)
    .join("");
}
