import { HOW_TO_GET_MODULES } from "@tfsim/core/config/remote/missing.js";
import { printable } from "@tfsim/core/printable.js";
import { type ConfigurationRemark, isAboutMissingModule } from "@tfsim/sim/engine/remark.js";

export function remarkLines(remarks: readonly ConfigurationRemark[] = []): string[] {
  const lines = remarks.map(({ file, line, message }) =>
    printable(`Note: ${file ? `${file}:${line}: ` : ""}${message}`),
  );
  return remarks.some(isAboutMissingModule) ? [...lines, HOW_TO_GET_MODULES] : lines;
}
