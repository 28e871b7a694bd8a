import type { Finding, Remedy } from "@tfsim/check/findings/finding.js";
import { printable } from "@tfsim/core/printable.js";
import type { Colors } from "../text/colors.js";
import { codeBlock, prose } from "../text/markdown.js";

export const diffLines = ({ diff }: Remedy): string[] =>
  diff
    .replaceAll("\uFEFF", "")
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map(printable);

function colored(line: string, colors: Colors): string {
  if (/^(?:--- a\/|\+\+\+ b\/|@@ )/.test(line)) return colors.dim(line);
  return line.startsWith("+") ? colors.green(line) : line.startsWith("-") ? colors.red(line) : line;
}

/** `lead` comes before the description. */
export function remedyLines(remedy: Remedy, colors: Colors, lead = "Verified remedy:"): string[] {
  return [
    `${colors.bold(lead)} ${printable(remedy.description)}`,
    ...diffLines(remedy).map((line) => `  ${colored(line, colors)}`.trimEnd()),
  ];
}

export const remedyMarkdown = (remedy: Remedy, lead = "Verified remedy:"): string =>
  `${prose(`${lead} ${remedy.description}`)}\n\n${codeBlock(diffLines(remedy), "diff")}`;

export const fixedLead = ({ property, file, line }: Finding): string =>
  printable(`✓ Fixed ${property} at ${file}:${line}.`);
