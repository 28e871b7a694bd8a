import type { Finding } from "@tfsim/check/findings/finding.js";
import { isAboutMissingModule } from "@tfsim/sim/engine/remark.js";
import { NO_COLORS } from "../text/colors.js";
import { remarkLines } from "../text/remarks.js";
import { element, junitDocument, xml } from "../text/xml.js";
import { byCause, type LeadingFinding } from "./causes.js";
import { causeLines, placeOf } from "./finding-text.js";
import { usedAmong } from "./ignores.js";
import { type FindingsReport, failsOn, repositoryPaths } from "./report.js";
import { obstacleLines } from "./terminal.js";

/** A test case for each cause, and a passing one for each property that has none. */
function suiteOf(report: FindingsReport): string {
  const pathOf = repositoryPaths(report);
  const classname = pathOf(report.folder ?? ".");
  const obstacle = report.isObstacleOld ? undefined : report.obstacle;
  const fails = (finding: Finding): boolean => failsOn(report.failOn, finding);
  const [causes, accepted] = [byCause(report.findings), byCause(report.accepted)];
  const testCase = (finding: Finding, content: string): string => {
    const name = [finding.property, placeOf(finding), finding.summary].filter(Boolean).join(" ");
    return element(
      "testcase",
      { name, classname, file: finding.file && pathOf(finding.file), line: finding.line },
      content,
    );
  };
  const account = (cause: LeadingFinding): string => {
    const { finding } = cause;
    const text = causeLines(cause, report.commandFor(finding), NO_COLORS).map(xml).join("\n");
    const failure = { message: finding.summary, type: finding.property };
    return fails(finding) ? element("failure", failure, text) : element("system-out", {}, text);
  };
  const broken = new Set(
    [...report.findings, ...report.accepted, ...usedAmong(report.ignores)].map(({ property }) => property),
  );
  const names = report.properties.map(({ name }) => name);
  const off = names.filter((name) => report.switchedOff?.includes(name));
  const held = report.isConclusive ? names.filter((name) => !broken.has(name) && !off.includes(name)) : [];
  const trouble =
    obstacle && element("error", { message: obstacle.summary }, obstacleLines(obstacle).map(xml).join("\n"));
  const missing = remarkLines(report.remarks?.filter(isAboutMissingModule)).map(xml).join("\n");
  const unchecked = missing ? [element("skipped", { message: "not installed" }, missing)] : [];
  const cases = [
    ...causes.map((cause) => testCase(cause.finding, account(cause))),
    ...accepted.map(({ finding }) => testCase(finding, element("skipped", { message: "accepted by the baseline" }))),
    ...held.map((name) => element("testcase", { name, classname })),
    ...off.map((name) => element("testcase", { name, classname }, element("skipped", { message: "set to off" }))),
    ...unchecked.map((content) => element("testcase", { name: "remote modules", classname }, content)),
    ...(trouble ? [element("testcase", { name: "applies", classname }, trouble)] : []),
  ];
  const counts = {
    tests: cases.length,
    failures: causes.filter(({ finding }) => fails(finding)).length,
    errors: obstacle ? 1 : 0,
    skipped: accepted.length + off.length + unchecked.length,
  };
  return element("testsuite", { name: report.suite, ...counts }, `\n${cases.join("\n")}\n`);
}

export const junitReport = (reports: readonly FindingsReport[]): string =>
  junitDocument(reports.map((report) => `${suiteOf(report)}\n`).join(""));
