import { evolve } from "@tfsim/events/evolve.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { describe, expect, it } from "vitest";
import { about, created, destroyed, tracked } from "./given.js";

describe("given a deposed object beside a current one", () => {
  const [old, current] = [tracked("lab_object.a", 1), tracked("lab_object.a", 2)];
  const given = [created(old), { type: "resource-deposed", ...about(old) }, created(current)].reduce(
    evolve,
    EMPTY_WORLD,
  );
  const refreshed = tracked("lab_object.a", 1, { note: "drifted" });

  it.for([
    { event: { type: "resource-refreshed", resource: refreshed }, deposed: [refreshed] },
    { event: { type: "resource-tainted", ...about(old) }, deposed: [{ ...old, status: "tainted" }] },
    {
      event: { type: "resource-moved", ...about(old), to: "lab_object.b" },
      deposed: [{ ...old, address: "lab_object.b" }],
    },
    { event: { type: "resource-forgotten", ...about(old) }, deposed: [] },
    { event: destroyed(old), deposed: [] },
  ])("$event.type for it leaves the current one alone", ({ event, deposed }) => {
    const { state } = evolve(given, event);
    expect([[...state.resources.values()], [...state.deposed.values()]]).toEqual([[current], deposed]);
  });
});
