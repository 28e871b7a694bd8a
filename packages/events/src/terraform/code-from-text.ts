// The border: a real binary, like a log from before errors had codes, gives only text. No other file reads it.
import { LABELS } from "@tfsim/core/label-table.js";
import type { DiagnosticCode } from "@tfsim/core/labels.js";
import type { StepError } from "../world.js";

function fits(summary: string, label: string): boolean {
  const [first = "", ...others] = label.split("{}");
  const last = others.pop();
  if (last === undefined) return summary === first;
  if (!summary.startsWith(first) || !summary.endsWith(last)) return false;
  let at = first.length;
  for (const part of others) {
    const found = summary.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return at <= summary.length - last.length;
}

const wordsIn = (label: string): number => label.replaceAll("{}", "").length;

/** Where several labels fit, the one that leaves the least to its parameters. */
export function codeFromText(summary: string): DiagnosticCode {
  const fitting = (Object.keys(LABELS) as DiagnosticCode[]).filter((code) => fits(summary, LABELS[code]));
  return fitting.sort((a, b) => wordsIn(LABELS[b]) - wordsIn(LABELS[a]))[0] ?? "unclassified";
}

export const codeOfError = ({ code, summary }: StepError): DiagnosticCode => code ?? codeFromText(summary);
