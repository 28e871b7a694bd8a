import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { LAB } from "../test-support/conformance.js";
import { changesFrom } from "./generators/change.js";
import { RUNS } from "./generators/for-all.js";
import { describePlayed, Player } from "./generators/lifecycle.js";

const withInputs = ({ files, step }, more = {}) =>
  configurationFrom({ ...files, "terraform.tfvars.json": JSON.stringify(step.vars ?? {}), ...more }, LAB);

const player = new Player({ profile: "terraform" }, { interrupts: false });

/** Changes from a version that applies by itself, each with its rehearsal on the whole stack. */
const CHANGES = Array.from({ length: Math.ceil(RUNS.numRuns / 12) }, (_, run) => RUNS.seed * 100_000 + run).flatMap(
  (seed) => {
    const [{ before, change }] = changesFrom(player, seed);
    const old = before.find(({ stage, outcome }) => stage && outcome.ok);
    if (!old) return [];
    const rehearsed = (work, more?) => rehearse(withInputs(change, more), { from: withInputs(old), work });
    return { rehearsed, whole: rehearsed({ whole: Number.POSITIVE_INFINITY }), story: describePlayed([old, change]) };
  },
);

const told = ({ findings, crashPoints }) => ({
  tried: crashPoints.tried,
  findings: findings
    .map(({ property, severity, summary, line }) => `${severity} ${property} ${line} ${summary}`)
    .sort(),
});

test("crash points that are tried in parts show what they show on the whole stack", () => {
  expect(CHANGES.filter(({ whole }) => whole.crashPoints.tried > 10).length).toBeGreaterThan(0);
  for (const { rehearsed, whole, story } of CHANGES) {
    expect.soft(told(rehearsed({ whole: 0, ofSecondLook: 0 })), story).toEqual(told(whole));
  }
});

test("with the moved blocks that it writes, nothing that they name is deleted or made again", () => {
  for (const { rehearsed, whole, story } of CHANGES.filter(({ whole }) => whole.moved.length > 0)) {
    const { changes, moved } = rehearsed({ most: 0 }, { "kept.tf": whole.movedBlocks.join("\n") });
    const named = whole.moved.flatMap(({ from, to }) => [from, to]);
    const actions = changes.filter(({ address }) => named.includes(address)).map(({ action }) => action);
    expect(
      actions.filter((action) => action !== "update"),
      story,
    ).toEqual(whole.moved.map(() => "move"));
    expect(moved, story).toEqual([]);
  }
});
