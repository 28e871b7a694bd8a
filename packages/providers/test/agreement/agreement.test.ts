import { readFileSync, writeFileSync } from "node:fs";
import { findProvider } from "@tfsim/providers/learn/find-provider.js";
import { withBinary } from "@tfsim/providers/learn/learn-binary.js";
import { describe, expect, test } from "vitest";
import { judgedBodies, refusalOf } from "./compare.js";

const NAMES = ["aws", "azurerm", "google", "helm", "kubernetes"];
const recordingOf = (name) => new URL(`recorded/${name}.jsonl`, import.meta.url);

function compared(judged) {
  const differing = judged.filter(({ type, body, isRefused }) => isRefused !== (refusalOf(type, body) !== undefined));
  return { share: 1 - differing.length / judged.length, refusedFalsely: differing.filter((one) => !one.isRefused) };
}

test.each(NAMES)("%s: tfsim refuses no recorded body that the provider accepted, and most that it refused", (name) => {
  const judged = readFileSync(recordingOf(name), "utf8").trim().split("\n").map(JSON.parse);
  const { share, refusedFalsely } = compared(judged);
  expect(refusedFalsely).toEqual([]);
  expect(share).toBeGreaterThanOrEqual(0.9);
});

// See docs/learn.md.
const { TFSIM_PROVIDERS: folder, TFSIM_SEED: seed = "1", TFSIM_RECORD: record } = process.env;
const RECORDED = 40;

describe.runIf(folder)("against the real binary", () => {
  test.each(NAMES)("%s", { timeout: 1_800_000 }, async (name) => {
    const judge = (count) =>
      withBinary(findProvider(name, folder), (subject) => judgedBodies(subject, name, Number(seed), count));
    if (record) {
      const lines = (await judge(RECORDED)).map(
        ({ type, body, isRefused }) => `${JSON.stringify({ type, isRefused, body })}\n`,
      );
      return writeFileSync(recordingOf(name), lines.join(""));
    }
    const { share, refusedFalsely } = compared(await judge(1000));
    console.log(`${name}: ${(share * 100).toFixed(1)}% agree, and ${refusedFalsely.length} are refused falsely`);
    expect(refusedFalsely).toEqual([]);
    expect(share).toBeGreaterThanOrEqual(0.95);
  });
});
