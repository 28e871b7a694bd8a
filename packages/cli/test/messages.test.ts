import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, test } from "vitest";

const TEXT = "(?:summary|detail|message|advice)";
const QUOTE = "[\"'`]";
/** Ways to ask what a text says. To split it into lines is only to lay it out. */
const READINGS = new RegExp(
  [
    String.raw`\b(?:${TEXT}|reason)\??\.(?:startsWith|endsWith|includes|indexOf|lastIndexOf|match|matchAll|search)\(`,
    String.raw`\b${TEXT}\??\.split\((?!/\\r\?\\n/|"\\n")`,
    String.raw`\.(?:test|exec|has|includes)\((?:[\w?]+\.)*${TEXT}\)`,
    String.raw`(?<!typeof )\b(?:summary|detail|advice|\w+\.message) [!=]== (?!undefined)`,
    String.raw` [!=]== (?:[\w?]+\.)*${TEXT}\b(?![.?])`,
    String.raw`\bmessage [!=]== ${QUOTE}[A-Z]`,
    String.raw`switch \((?:[\w?]+\.)*${TEXT}\)`,
  ].join("|"),
);

/** A real binary gives only text, which this file turns into a code. */
const BORDER = "events/src/terraform/code-from-text.ts";

const sources = readdirSync(packagePath("packages")).flatMap((name) =>
  readdirSync(packagePath(`packages/${name}/src`), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${name}/src/${file.replaceAll("\\", "/")}`),
);

const readingsIn = (file) =>
  readFileSync(packagePath(`packages/${file}`), "utf8")
    .split("\n")
    .flatMap((line, index) => (READINGS.test(line) ? `${file}:${index + 1}: ${line.trim()}` : []));

test("no logic reads the text of a message", () => {
  expect(sources.filter((file) => file !== BORDER).flatMap(readingsIn)).toEqual([]);
});

test.for([
  'summary.startsWith("Cycle")',
  'failure.diagnostic.summary === "Cycle"',
  "other !== finding.summary",
  "/^Too many/.test(error.summary)",
  "refusal?.detail.split(/\\W+/)",
  'error.reason.includes("no .tf file")',
  "KNOWN.has(advice)",
])("%s would be caught", (line) => expect(line).toMatch(READINGS));
