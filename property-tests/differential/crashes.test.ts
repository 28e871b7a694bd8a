import { join } from "node:path";
import { crashPointsOf } from "@tfsim/check/rehearse/crashes/points.js";
import { scenarioOf } from "@tfsim/check/rehearse/findings.js";
import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { startOf } from "@tfsim/check/rehearse/start/start.js";
import { next, varied } from "@tfsim/check/rehearse/steps.js";
import { confirmScenario } from "@tfsim/cli/confirm/confirm.js";
import { resourceResults } from "@tfsim/events/step-results.js";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { LAB } from "../../test-support/conformance.js";
import { folderWith } from "../../test-support/scratch.js";
import { changesFrom } from "../generators/change.js";
import { describePlayed, Player } from "../generators/lifecycle.js";
import { BATCH } from "./batch.js";
import { recoverOn, runnable } from "./real-recoveries.js";

const listed = (resources) => resources.map(({ address, status }) => `${address} ${status}`);

const folderOf = (name, { files, vars }) =>
  Object.entries({ ...files, "terraform.tfvars.json": vars }).map(([path, text]) => [`${name}/${path}`, text]);

describe.each(BINARIES)("on $name", ({ profile, path: binary, missing }) => {
  const player = new Player({ profile }, { interrupts: false });
  const knowledge = { ...LAB, profile };
  const seeds = Array.from({ length: BATCH.crashes }, (_, run) => BATCH.seed * 100_000 + run);

  /** The first generated change, as two folders, that `pick` makes something of. */
  function firstOf(seed, pick) {
    for (const { before, change } of changesFrom(player, seed)) {
      const old = before.find(({ stage }) => stage === "create");
      if (!old.outcome.ok) continue;
      const folder = folderWith(Object.fromEntries([...folderOf("old", old), ...folderOf("new", change)]));
      const picked = pick(join(folder, "new"), { ...knowledge, from: join(folder, "old") });
      if (picked) return [picked, describePlayed([old, change])];
    }
    throw new Error(`seed ${seed} draws no such change`);
  }

  test.skipIf(missing).for(seeds)("crash point %i ends as rehearsed", { timeout: 0 }, async (seed) => {
    const [[start, points], story] = firstOf(seed, (folder, options) => {
      const start = startOf(folder, options);
      const { last } = start.trial.after(start.change);
      const points = last.outcome.ok ? crashPointsOf(last) : [];
      return points.length > 0 && [start, points];
    });
    const { options } = points[seed % points.length];
    const crashed = start.trial.after(varied(start.change, options));
    const { history } = Math.floor(seed / 2) % 2 ? crashed.after(start.revert) : next(crashed);
    const scenario = await runnable(scenarioOf(start, history, ""), knowledge);
    const { difference, real, schedules } = await confirmScenario(scenario, { binary });
    const told = `${story}\n${JSON.stringify(history.map(({ move }) => [move.version, move.step]))}`;
    expect(difference, told).toBeUndefined();
    // Where the binary took another order, that order was simulated in place of the rehearsed one.
    if (schedules.some((schedule) => schedule !== null)) return;
    expect(
      real.map(({ ok, resources }) => [ok, listed(resources)]),
      told,
    ).toEqual(
      history.slice(-real.length).map(({ outcome }) => [outcome.ok, listed(resourceResults(outcome.world.state))]),
    );
  });

  test.skipIf(missing).for(seeds)("printed recovery %i works", { timeout: 0 }, async (seed) => {
    // Nearly every change has a note with an import, which would crowd out the rest.
    const isWanted = ({ recovery, severity }) =>
      recovery && !recovery.beforeRetry && (severity === "note") === (seed % 4 === 3);
    const [finding, story] = firstOf(seed, (folder, options) => rehearse(folder, options).findings.findLast(isWanted));
    const { commands } = finding.recovery;
    const scenario = await runnable(finding.scenario, knowledge);
    const results = await recoverOn(binary, scenario, commands);
    const told = [story, JSON.stringify(finding.scenario.steps), finding.summary, ...commands].join("\n");
    expect(
      results.slice(scenario.steps.length).flatMap(({ errors }) => errors),
      told,
    ).toEqual([]);
    expect(
      results.at(-1).changes.filter(({ action }) => action !== "read"),
      told,
    ).toEqual([]);
  });
});
