import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { answersUnder, view } from "../../packages/core/test/answers.js";
import { expressions } from "../generators/expressions.js";
import { BATCH } from "./batch.js";
import { realAnswers } from "./real-answers.js";

const PER_PLAN = 500;

describe.each(BINARIES)("$name", ({ profile, path, missing }) => {
  /** For each text, how the two differ, if they do. */
  function compare(texts) {
    const answerTo = answersUnder(profile);
    const real = realAnswers(path, texts);
    const differences = texts.map((text, number) => {
      const [ours, theirs] = [answerTo(text), real[number] && view(real[number])];
      if (!theirs || isDeepStrictEqual(ours, theirs)) return undefined;
      return `${text} gave ${JSON.stringify(ours)}, not ${JSON.stringify(theirs)}`;
    });
    return { real, differences };
  }

  /** The shortest part of each expression that still disagrees. */
  function shrunk(failing) {
    const parts = [...new Set(failing.flatMap((expression) => expression.parts))].sort((a, b) => a.length - b.length);
    const { differences } = compare(parts);
    return failing.map((expression) => differences.find((found, at) => found && expression.parts.includes(parts[at])));
  }

  const starts = Array.from({ length: Math.ceil(BATCH.expressions / PER_PLAN) }, (_, batch) => batch * PER_PLAN);
  test.skipIf(missing).each(starts)("agrees on the expressions from %i", { timeout: 0 }, (start) => {
    const numRuns = Math.min(PER_PLAN, BATCH.expressions - start);
    const sample = fc.sample(expressions, { seed: BATCH.seed * 100_000 + start, numRuns, unbiased: true });
    const { real, differences } = compare(sample.map(({ text }) => text));
    const share = (matches) => real.filter(matches).length / numRuns;
    expect(share((answer) => !answer)).toBeLessThan(0.02);
    expect(Math.min(...["error", "unknown", "type"].map((key) => share((answer) => answer?.[key])))).toBeGreaterThan(
      0.05,
    );
    const failing = sample.filter((_, number) => differences[number]);
    if (failing.length > 0) expect.fail(shrunk(failing).join("\n"));
  });
});
