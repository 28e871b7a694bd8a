import { printable } from "@tfsim/core/printable.js";
import type { ConfigurationRemark } from "@tfsim/sim/engine/remark.js";

export function remarkLines(remarks: readonly ConfigurationRemark[] = []): string[] {
  return remarks.map(({ file, line, message }) => printable(`Note: ${file ? `${file}:${line}: ` : ""}${message}`));
}
