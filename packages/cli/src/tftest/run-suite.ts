import { diagnose } from "@tfsim/core/diagnostics.js";
import type { Reporter } from "./report/reporter.js";
import { asError, asWarning, type FileResult, summaryOf } from "./results.js";
import { runFile } from "./run-file.js";
import { type Suite, testPath } from "./suite.js";

/** Runs the files that `filter` names, or all of them. Gives nothing when the suite does not load. */
export function runSuite(suite: Suite, reporter: Reporter, filter: readonly string[] = []): FileResult[] | undefined {
  if (suite.diagnostics.length > 0) return void reporter.remarks(suite.diagnostics.map(asError));
  const wanted = new Set(filter.map(testPath));
  const files = suite.testFiles.filter(({ path }) => wanted.size === 0 || wanted.has(path));
  for (const name of wanted) {
    const detail = `There is no test file ${name}. The path starts at the root module.`;
    if (!files.some(({ path }) => path === name)) reporter.remarks([asWarning(diagnose("unknown-test-file", detail))]);
  }
  reporter.found(files);
  const results = files.map((file) => {
    reporter.starting(file);
    const result = runFile(suite, file);
    reporter.finished(result);
    return result;
  });
  reporter.concluded(summaryOf(results));
  return results;
}
