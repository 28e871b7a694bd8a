import { join } from "node:path";
import { startOf } from "@tfsim/check/rehearse/start/start.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { LAB } from "../../test-support/conformance.js";
import { folderWith } from "../../test-support/scratch.js";
import { changesFrom } from "../generators/change.js";
import { describePlayed, Player } from "../generators/lifecycle.js";
import { BATCH } from "./batch.js";
import { startingAt } from "./head-start.js";
import { actionsInJson, savedPlanOn } from "./real-plans.js";

const actionsOf = ({ last: { outcome } }) =>
  outcome.plan?.changes
    .map(({ action, address, deposed }) => `${action} ${address}${deposed ? " (deposed)" : ""}`)
    .sort() ?? outcome.failures.map(({ diagnostic }) => diagnostic.detail);

const without = (action, lines) => lines.filter((line) => !line.startsWith(`${action} `));

describe.each(BINARIES)("a plan that $name saves", ({ profile, path, missing }) => {
  const player = new Player({ profile }, { interrupts: false });
  const seeds = Array.from({ length: BATCH.plans }, (_, run) => BATCH.seed * 100_000 + run);

  test.skipIf(missing).for(seeds)(
    "is rehearsed with the same actions for change %i",
    { timeout: 0 },
    async (seed, context) => {
      const [{ before, change, lifecycle }] = changesFrom(player, seed);
      const [flags] = fc.sample(fc.nat(5), { seed, numRuns: 1, unbiased: true });
      const picked = change.outcome.plan.changes.at(seed % change.outcome.plan.changes.length).address;
      const plain = { ...change.step, do: "plan" };
      const replace = picked.includes("data.") ? [] : [picked];
      const flagged = { ...plain, ...[{ target: [picked] }, { replace }][flags] };
      const step = new Engine({ world: change.outcome.before }).step(change.configuration, flagged).ok
        ? flagged
        : plain;
      const steps = [...before, { ...change, step }];
      context.onTestFailed(() => console.error(describePlayed(steps)));
      const shown = await savedPlanOn(path, startingAt(before.length, { steps, seed: lifecycle.seed }));
      const json = JSON.parse(shown);
      const folder = folderWith({ "plan.json": shown, "state.json": json.prior_state ?? { format_version: "1.0" } });
      const expected = actionsInJson(json);
      const rehearsed = (knowledge) => {
        const start = startOf(configurationFrom(change.files, { ...knowledge, profile }), {
          plan: join(folder, "plan.json"),
        });
        return [start.trial.after(start.change), start.change];
      };

      expect(actionsOf(rehearsed(LAB)[0])).toEqual(expected);

      // With no schema and no model, only the plan tells what replaces an object.
      const [blind, again] = rehearsed({});
      expect(actionsOf(blind)).toEqual(expected);
      if (!step.target) expect(without("read", actionsOf(blind.after({ ...again, step: { do: "plan" } })))).toEqual([]);

      // With only the plan's state, in which its moves are done, tfsim decides everything itself.
      const own = startOf(change.configuration, { state: join(folder, "state.json") });
      const { vars, ...command } = step;
      const planned = own.trial.after({ step: command, version: "current", inputs: vars });
      expect(actionsOf(planned)).toEqual(without("move", expected));
    },
  );
});
