import { memoryFiles } from "@tfsim/core/files/memory.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { LAB } from "../../test-support/conformance.js";
import { render } from "./render.js";
import { edits, sketches } from "./sketch.js";

const pick = fc.nat(23);
const optional = (arbitrary, odds) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: odds }, { arbitrary, weight: 1 });

const INPUTS = {
  size: fc.constantFrom(2, 0, 1, 3),
  flag: fc.boolean(),
  names: fc.shuffledSubarray(["p", "q", "r"]),
  keys: fc.constantFrom({ a: "1", b: "2" }, { a: "1" }, { b: "3" }, {}),
  zone: fc.constantFrom("x", "y"),
  note: fc.constantFrom("m", "n"),
  tags: fc.constantFrom({ team: "t" }, {}),
};

const moves = fc.record({
  do: fc.constantFrom("apply", "apply", "apply", "apply", "apply", "refresh", "destroy", "destroy", "drift"),
  vars: fc.record(INPUTS, { requiredKeys: [] }),
  edit: optional(edits, 5),
  fault: optional(
    fc.record({ pick, leaves: fc.constantFrom("nothing", "nothing", "tainted", "untracked", "provision") }),
    1,
  ),
  target: optional(pick, 9),
  replace: optional(pick, 9),
  skipsRefresh: optional(fc.constant(true), 7),
  interruptAfter: optional(pick, 9),
  drift: fc.record({ pick, deletes: fc.constantFrom(true, true, false) }),
});

/** A random configuration, and what is done to it. Moves name objects by number, since no address is known yet. */
export const lifecycles = fc.record({
  sketch: sketches,
  start: fc.record(INPUTS),
  moves: fc.array(moves, { minLength: 2, maxLength: 5, size: "max" }),
  seed: fc.nat(1000),
});

const OPERATIONS = {
  create: ["create"],
  update: ["update"],
  delete: ["delete"],
  replace: ["create", "delete"],
  "replace-create-first": ["create", "delete"],
};

const at = (items, number) => (number === undefined ? undefined : items[number % items.length]);

function faultsFor({ pick, leaves }, changes) {
  const operations = changes.flatMap(({ address, action }) =>
    (OPERATIONS[action] ?? []).map((on) => ({ address, on })),
  );
  const fault = at(operations, pick);
  if (!fault) return [];
  if (leaves === "provision") return [{ ...fault, on: "provision" }];
  return [fault.on === "create" ? { ...fault, leaves } : fault];
}

function driftFor({ pick, deletes }, { state, cloud }) {
  const live = [...state.resources.values()].filter(
    ({ object, type }) => type === "lab_object" && cloud.objects.has(object),
  );
  const address = at(live.map(({ address }) => address).sort(), pick);
  return address && { do: "drift", address, ...(deletes ? { delete: true } : { set: { note: "drifted" } }) };
}

/** Turns a move into a step, by looking at what the step would do without faults. */
function stepFor(move, vars, simulation, configuration, { interrupts }) {
  if (move.do === "drift") return driftFor(move.drift, simulation.world);
  const step = { do: move.do, vars };
  if (move.do === "refresh") return step;
  const planned = (attempt) =>
    simulation
      .fork()
      .step(configuration, attempt)
      .events.flatMap(({ event }) => (event.type === "change-planned" ? event : []));
  const tracked = [...simulation.world.state.resources.keys()].sort();
  if (move.skipsRefresh) step.refresh = false;
  if (move.do === "apply" && at(tracked, move.replace)) step.replace = [at(tracked, move.replace)];
  const target = move.target !== undefined && at(planned(step), move.target);
  if (target) step.target = [target.address];
  const faults = move.fault ? faultsFor(move.fault, planned(step)) : [];
  if (faults.length > 0) step.faults = faults;
  if (interrupts && move.interruptAfter !== undefined) step.interruptAfter = move.interruptAfter;
  return step;
}

/** Runs lifecycles under one profile and its quirks. */
export class Player {
  constructor(options = {}, { interrupts = true, eachValueOnDestroy = options.profile === "sound" } = {}) {
    this.loader = new ConfigurationLoader({ ...LAB, ...options });
    this.generating = { interrupts, eachValueOnDestroy };
  }

  load(files) {
    return this.loader.fromFiles(memoryFiles(files));
  }

  /** Gives each step with its files, configuration and outcome. The first is always an apply. */
  play({ sketch, start, moves, seed }) {
    const simulation = new Engine({ seed });
    const played = [];
    let [vars, files, configuration] = [start, undefined, undefined];
    for (const [position, move] of moves.entries()) {
      if (!files || move.edit) {
        files = render(sketch, move.edit, this.generating);
        configuration = this.load(files);
      }
      const next = position === 0 ? { ...move, do: "apply" } : move;
      if (next.do !== "drift") vars = { ...vars, ...move.vars };
      const step = stepFor(next, vars, simulation, configuration, this.generating);
      if (step) played.push({ step, files, configuration, vars, outcome: simulation.step(configuration, step) });
    }
    return { simulation, played };
  }

  /** The very steps of another run, under this player's rules. */
  repeat(played, seed) {
    const simulation = new Engine({ seed });
    const loaded = new Map([...new Set(played.map(({ files }) => files))].map((files) => [files, this.load(files)]));
    return played.map(({ step, files }) => simulation.step(loaded.get(files), step));
  }
}

/** For a failure message: the configuration and the steps, as a person would read them. */
export function describePlayed(played) {
  const versions = [...new Set(played.map(({ files }) => files))];
  const texts = versions.flatMap((files, version) =>
    Object.entries(files).map(([name, text]) => `# v${version}/${name}\n${text.replace(/^variable .*\n\n/gm, "")}`),
  );
  const steps = played.map(({ step, files }) => JSON.stringify({ module: `v${versions.indexOf(files)}`, ...step }));
  return [...texts, ...steps].join("\n");
}
