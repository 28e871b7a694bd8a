import type { Secrets } from "@tfsim/events/secrets.js";
import { element, junitDocument, xml } from "../../text/xml.js";
import { type FileResult, isError, type Remark, type RunResult, summaryOf } from "../results.js";
import { remarkLines } from "./remark-text.js";

const textOf = (remarks: readonly Remark[], secrets: Secrets): string =>
  remarks.map((remark) => remarkLines(remark, secrets).map(xml).join("\n")).join("\n\n");

const aside = (remarks: readonly Remark[], secrets: Secrets): string =>
  remarks.length === 0 ? "" : element("system-err", {}, textOf(remarks, secrets));

function verdict({ status, remarks }: RunResult, secrets: Secrets): string {
  if (status === "pass") return "";
  if (status === "skip" || status === "pending") return element("skipped", { message: "Skipped after an error" });
  const errors = remarks.filter(isError);
  const message = errors[0] ? secrets.conceal(errors[0].detail) : null;
  return element(status === "fail" ? "failure" : "error", { message }, textOf(errors, secrets));
}

function testSuite(file: FileResult): string {
  const { path, runs, remarks, teardowns, secrets } = file;
  const cases = runs.map((result) => {
    const content =
      verdict(result, secrets) +
      aside(
        result.remarks.filter((remark) => !isError(remark)),
        secrets,
      );
    return `${element("testcase", { name: result.run.name, classname: path }, content)}\n`;
  });
  const { passed, failed, errored } = summaryOf([file]);
  const counts = {
    tests: runs.length,
    skipped: runs.length - passed - failed - errored,
    failures: failed,
    errors: errored,
  };
  const own = aside([...remarks, ...teardowns.flatMap((teardown) => teardown.remarks)], secrets);
  return `${element("testsuite", { name: path, ...counts }, `\n${cases.join("")}${own}`)}\n`;
}

/** A test suite for each file, and a test case for each run. */
export function junitOf(files: readonly FileResult[]): string {
  return junitDocument(files.map(testSuite).join(""));
}
