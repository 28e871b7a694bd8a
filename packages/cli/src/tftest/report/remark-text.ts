import { type Culprit, positionOf, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import { display } from "@tfsim/core/values/display.js";
import { shortened } from "@tfsim/core/values/strings.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import type { Remark } from "../results.js";

const MOST_LINES = 10;
const WIDEST_LINE = 200;
const WIDEST_NAME = 80;
const WIDEST_VALUE = 400;

/** The whole lines that a range lies on. */
export function linesAround({ file: { text }, start, end }: SourceRange): string[] {
  const from = text.slice(0, start).lastIndexOf("\n") + 1;
  const to = text.indexOf("\n", end);
  return text
    .slice(from, to < 0 ? undefined : to)
    .replace(/\r$/, "")
    .split(/\r?\n/);
}

export function describeCulprit({ range, value }: Culprit, secrets: Secrets): { traversal: string; statement: string } {
  const traversal = shortened(textOf(range).replace(/\s+/g, " "), WIDEST_NAME);
  return { traversal, statement: `is ${display(secrets.hide(value), WIDEST_VALUE)}` };
}

function sourceLines(range: SourceRange): string[] {
  const { line } = positionOf(range);
  const numbered = linesAround(range)
    .slice(0, MOST_LINES)
    .map((text, offset) => `${String(line + offset).padStart(4)}: ${shortened(text, WIDEST_LINE)}`);
  return [`  on ${range.file.name} line ${line}:`, ...numbered];
}

export const headingOf = ({ severity, summary }: Remark): string =>
  `${severity === "error" ? "Error" : "Warning"}: ${summary}`;

/** Its heading, its source, the values in it and its detail, as harmless lines. */
export function remarkLines(remark: Remark, secrets: Secrets): string[] {
  const { detail, range, culprits = [] } = remark;
  const values = culprits
    .map((culprit) => describeCulprit(culprit, secrets))
    .map(({ traversal, statement }) => `    │ ${traversal} ${statement}`);
  const source = range
    ? [...sourceLines(range), ...(values.length > 0 ? ["    ├────────────────", ...values] : []), ""]
    : [];
  const text = secrets.conceal([headingOf(remark), "", ...source, detail].join("\n"));
  return text.split(/\r?\n/).map(printable);
}
