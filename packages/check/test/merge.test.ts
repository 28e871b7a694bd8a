import { mergeFindings } from "@tfsim/check/findings/merge.js";
import { expect, it } from "vitest";

const found = (fingerprint, line, { steps = 1, ...more } = {}) => ({
  property: "apply-succeeds",
  severity: "error",
  file: "main.tf",
  line,
  also: [],
  fingerprint,
  alsoFingerprints: [],
  spots: [],
  cause: [fingerprint],
  scenario: { steps: Array(steps).fill({ do: "apply" }) },
  ...more,
});

const likes = (...findings) => mergeFindings(findings).map(({ like }) => like);

it("keeps the shortest lifecycle of a fingerprint, and the lines of the others", () => {
  const longer = found("a", 3, { steps: 3, also: [{ file: "main.tf", line: 20 }], alsoFingerprints: ["b"] });
  expect(mergeFindings([longer, found("a", 9), found("a", 9, { steps: 2 })])).toMatchObject([
    { line: 9, scenario: { steps: [{}] }, also: [{ line: 3 }, { line: 20 }], alsoFingerprints: ["b"] },
  ]);
});

it("gives the same result in whatever order findings arrive", () => {
  const all = [found("a", 7), found("b", 2, { severity: "warning" }), found("c", 4), found("a", 1, { steps: 2 })];
  expect(mergeFindings(all).map(({ name, line }) => [name, line])).toEqual([
    ["apply-succeeds-1", 4],
    ["apply-succeeds-2", 7],
    ["apply-succeeds-3", 2],
  ]);
  expect(mergeFindings(all.toReversed())).toEqual(mergeFindings(all));
});

it("ties a finding to the first of its cause, through others too", () => {
  const [first, second, third] = [["x"], ["x", "y"], ["y"]].map((cause, at) => found(`f${at}`, at + 1, { cause }));
  expect(likes(first, second, third, found("other", 9))).toEqual([
    undefined,
    "apply-succeeds-1",
    "apply-succeeds-1",
    undefined,
  ]);
});

it("never hides a finding under one of another severity", () => {
  expect(likes(found("a", 1, { cause: ["x"] }), found("b", 2, { cause: ["x"], severity: "warning" }))).toEqual([
    undefined,
    undefined,
  ]);
});

it("makes a name that is fit for a file of any property's", () => {
  const names = mergeFindings([found("a", 1, { property: "../Few nodes!" }), found("b", 2, { property: "…" })]);
  expect(names.map(({ name }) => name)).toEqual(["few-nodes-1", "property-1"]);
});
