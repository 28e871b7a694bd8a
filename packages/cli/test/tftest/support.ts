import { NO_COLORS } from "@tfsim/cli/text/colors.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { JsonReporter } from "../../src/tftest/report/json.js";
import { TextReporter } from "../../src/tftest/report/text.js";
import { runSuite } from "../../src/tftest/run-suite.js";
import { Suite, type SuiteOptions } from "../../src/tftest/suite.js";

export const assert = (condition: string) => `assert {\ncondition = ${condition}\nerror_message = "No."\n}\n`;
export const run = (name: string, ...lines: string[]) => `run "${name}" {\n${lines.join("\n")}\n}\n`;

export const suiteOf = (files: Record<string, string>, options?: SuiteOptions) =>
  new Suite(memoryFiles(files), "module", options);

export function messagesOf(suite: Suite, verbose = false) {
  const lines: string[] = [];
  runSuite(suite, new JsonReporter((line) => lines.push(line), verbose, "0"));
  return lines.map((line) => JSON.parse(line));
}

export function textOf(suite: Suite, { verbose = false, filter = [] as string[] } = {}) {
  const lines: string[] = [];
  const write = (line: string) => void lines.push(line);
  runSuite(suite, new TextReporter({ out: write, error: write }, NO_COLORS, verbose), filter);
  return lines.join("\n");
}
