import picocolors from "picocolors";
import type { Finding } from "../explore/finding.js";
import { PROMISES } from "../explore/properties/built-in.js";
import { printable } from "../text/printable.js";
import { findingLines, placeOf } from "./finding-text.js";
import type { Report } from "./report.js";
import { obstacleLines } from "./terminal.js";

/** XML has no way at all to write a lone surrogate or the last two characters of a plane. */
export const xml = (text: string): string =>
  printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function element(
  name: string,
  attributes: Readonly<Record<string, string | number | null>>,
  content = "",
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === null ? "" : ` ${key}="${xml(String(value))}"`,
  );
  return `<${name}${written.join("")}${content === "" ? "/>" : `>${content}</${name}>`}`;
}

/** A test case for each finding, and a passing one for each property that has none. Only errors fail. */
export function junitReport(report: Report): string {
  const { directory: classname, findings, accepted, obstacle } = report;
  const testCase = (finding: Finding, content: string): string => {
    const name = [finding.property, placeOf(finding), finding.summary].filter(Boolean).join(" ");
    return element("testcase", { name, classname, file: finding.file, line: finding.line }, content);
  };
  const account = (finding: Finding): string => {
    const text = findingLines(finding, report.commandFor(finding), picocolors.createColors(false)).map(xml).join("\n");
    const failure = { message: finding.summary, type: finding.property };
    return finding.severity === "error" ? element("failure", failure, text) : element("system-out", {}, text);
  };
  const broken = new Set([...findings, ...accepted].map(({ property }) => property));
  const held = obstacle ? [] : [...PROMISES.keys()].filter((property) => !broken.has(property));
  const trouble =
    obstacle && element("error", { message: obstacle.summary }, obstacleLines(obstacle).map(xml).join("\n"));
  const cases = [
    ...findings.map((finding) => testCase(finding, account(finding))),
    ...accepted.map((finding) => testCase(finding, element("skipped", { message: "accepted by the baseline" }))),
    ...held.map((name) => element("testcase", { name, classname })),
    ...(trouble ? [element("testcase", { name: "applies", classname }, trouble)] : []),
  ];
  const counts = {
    tests: cases.length,
    failures: findings.filter(({ severity }) => severity === "error").length,
    errors: obstacle ? 1 : 0,
    skipped: accepted.length,
  };
  const suite = element("testsuite", { name: "tfsim check", ...counts }, `\n${cases.join("\n")}\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", {}, `\n${suite}\n`)}\n`;
}
