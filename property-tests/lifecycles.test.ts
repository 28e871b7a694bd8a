import { logText } from "@tfsim/events/log/encoder.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { forAll, RUNS } from "./generators/for-all.js";
import { lifecycles, Player } from "./generators/lifecycle.js";
import { asData, changesIn } from "./generators/oracles.js";

describe("under sound", () => {
  const sound = new Player({ profile: "sound" });

  test("a destroy with no fault succeeds from any state, and leaves nothing tracked", () => {
    forAll(sound, ({ played }) => {
      const tracked = ({ resources, deposed }) =>
        [...resources.values(), ...deposed.values()].map(({ object }) => object);
      const { failures, world } = played.at(-1).outcome;
      const isUntracked = (object) => !tracked(world.state).includes(object);
      expect(failures.filter(({ refusal }) => !refusal?.blockers.some(isUntracked))).toEqual([]);
      if (failures.length > 0) return;
      expect([tracked(world.state), world.state.data.size, world.state.outputs.size]).toEqual([[], 0, 0]);
    });
  });

  test("a successful apply sets every output, and a second one changes nothing", () => {
    forAll(sound, ({ played, lifecycle }) => {
      // From the world that the disturbances left, in place of the destroy.
      const { configuration, vars, outcome } = played.at(-1);
      const simulation = new Engine({ seed: lifecycle.seed, world: outcome.before });
      const first = simulation.step(configuration, { do: "apply", vars });
      if (!first.ok) return;
      expect([...first.world.state.outputs.keys()].sort()).toEqual([...configuration.module.outputs.keys()].sort());
      const second = simulation.step(configuration, { do: "apply" });
      expect([second.failures, changesIn(second), second.plan.outputs]).toEqual([[], [], []]);
    });
  });
});

describe.each(["terraform", "opentofu", "sound"])("under %s", (profile) => {
  const player = new Player({ profile });
  const header = { profile, quirks: [], seed: 0 };
  const logOf = (outcomes) =>
    logText(
      header,
      outcomes.flatMap(({ events }) => events.map(({ event }) => event)),
    );
  const fewer = { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 8) };

  test("replaying the log breaks no invariant, and gives the world that the run ended with", () => {
    const check = ({ simulation, outcomes }) => {
      const { broken, world } = foldLog(parseLog(logOf(outcomes)));
      expect(broken).toBeUndefined();
      expect(asData(world)).toEqual(asData(simulation.world));
    };
    forAll(player, check, fewer);
  });

  test("one seed gives one log", () => {
    const check = ({ played, outcomes, lifecycle }) =>
      expect(logOf(player.repeat(played, lifecycle.seed))).toBe(logOf(outcomes));
    forAll(player, check, fewer);
  });
});

test("the generators make lifecycles in which things happen", () => {
  const player = new Player();
  const runs = fc
    .sample(lifecycles, { seed: 1, numRuns: 100, unbiased: true })
    .map((lifecycle) => player.play(lifecycle).played);
  const share = (happens) => runs.filter((played) => played.some(happens)).length / runs.length;
  const plans =
    (matches) =>
    ({ outcome }) =>
      changesIn(outcome).some(matches);
  const emits =
    (type) =>
    ({ outcome }) =>
      outcome.events.some(({ event }) => event.type === type);
  expect(share(({ configuration }) => configuration.diagnostics.length > 0)).toBeLessThan(0.02);
  expect(share(({ step, outcome }) => step.do === "apply" && outcome.plan && !outcome.ok)).toBeGreaterThan(0.4);
  expect(share(plans(({ action }) => action === "replace"))).toBeGreaterThan(0.15);
  expect(share(plans(({ action }) => action === "replace-create-first"))).toBeGreaterThan(0.05);
  expect(
    share(
      (played) =>
        played.step.do === "apply" &&
        plans(({ action, address }) => action === "delete" && /\[\d]$/.test(address))(played),
    ),
  ).toBeGreaterThan(0.1);
  for (const key of ["faults", "interruptAfter", "target", "replace", "refresh", "delete", "set"]) {
    expect(
      share(({ step }) => key in step),
      key,
    ).toBeGreaterThan(0.02);
  }
  for (const type of ["resource-updated", "resource-found-missing", "resource-moved", "data-read", "provisioner-ran"]) {
    expect(share(emits(type)), type).toBeGreaterThan(0.02);
  }
});
