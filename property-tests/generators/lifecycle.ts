import { memoryFiles } from "@tfsim/core/files/memory.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { LAB } from "../../test-support/conformance.js";
import { changesIn, changesObjects } from "./oracles.js";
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

const changes = fc.record({ vars: fc.record(INPUTS, { requiredKeys: [] }), edit: optional(edits, 2) });

const fault = fc.record({
  pick,
  leaves: fc.constantFrom("nothing", "nothing", "nothing", "tainted", "tainted", "provision", "provision", "untracked"),
});

/** Something that happens before the clean step of a stage. It names objects by number, as no address is known yet. */
const disturbances = (...actions) =>
  fc.array(
    fc.record({
      do: fc.constantFrom(...actions, "refresh", "drift"),
      change: optional(changes, 1),
      fault: fc.option(fault, { nil: undefined, freq: 4 }),
      target: optional(pick, 9),
      replace: optional(pick, 5),
      skipsRefresh: optional(fc.constant(true), 7),
      interruptAfter: optional(pick, 7),
      drift: fc.record({ pick, deletes: fc.constantFrom(true, true, false) }),
    }),
    { maxLength: 2, size: "max" },
  );

/** A random configuration that is applied, modified, applied and destroyed, with trouble around each stage. */
export const lifecycles = fc.record({
  sketch: sketches,
  start: fc.record(INPUTS),
  beforeCreate: fc.option(fc.record({ fault, interruptAfter: optional(pick, 7) }), { freq: 3 }),
  change: changes,
  beforeUpdate: disturbances("apply", "apply", "apply", "apply", "destroy"),
  beforeDestroy: disturbances("apply", "apply", "destroy", "destroy"),
  seed: fc.nat(1000),
});

/** Without what cannot be planned from an empty state: a provider's token from an object, and an indirect lookup. */
function plainForm({ blocks, outputs }) {
  const direct = (block) => ({ ...block, indirect: false, ...(block.blocks && { blocks: block.blocks.map(direct) }) });
  return { blocks: blocks.map(direct), outputs };
}

/** The change that was drawn, and then what to try in its place. */
function* alternativesTo(change, vars, sketch) {
  const [zone, note] = [vars.zone === "x" ? "y" : "x", vars.note === "m" ? "n" : "m"];
  yield { ...change, sketch };
  yield { vars: { zone, note, size: (vars.size + 1) % 4 }, sketch };
  for (const block of sketch.blocks.keys()) yield { edit: { kind: "rename", block }, sketch: plainForm(sketch) };
}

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
  const planned = (attempt) => changesIn(simulation.fork().step(configuration, attempt));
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

  /** Gives each step with its files, configuration and outcome. The four clean ones also have their `stage`. */
  play({ sketch, start, beforeCreate, change, beforeUpdate, beforeDestroy, seed }) {
    const simulation = new Engine({ seed });
    const played = [];
    const changed = (base, { vars, edit, sketch = base.sketch } = {}) => {
      const setting = { ...base, sketch, vars: { ...base.vars, ...vars } };
      if (!edit && sketch === base.sketch) return setting;
      const files = render(sketch, edit, this.generating);
      return { ...setting, files, configuration: this.load(files) };
    };
    const planOf = ({ configuration, vars }) => simulation.fork().step(configuration, { do: "plan", vars });
    const take = (step, setting, stage) =>
      played.push({ ...setting, stage, step, outcome: simulation.step(setting.configuration, step) });
    const clean = (stage, action, setting) => take({ do: action, vars: setting.vars }, setting, stage);
    const disturb = (moves, base) => {
      for (const move of moves) {
        const setting = move.do === "drift" ? played.at(-1) : changed(base, move.change);
        const step = stepFor(move, setting.vars, simulation, setting.configuration, this.generating);
        if (step) take(step, setting);
      }
    };

    let first = changed({}, { sketch, vars: start });
    if (!planOf(first).ok) first = changed(first, { sketch: plainForm(sketch) });
    if (beforeCreate) disturb([{ ...beforeCreate, do: "apply" }], first);
    clean("create", "apply", first);

    let second = first;
    for (const alternative of alternativesTo(change, start, sketch)) {
      second = changed(first, alternative);
      const plan = planOf(second);
      if (plan.ok && changesObjects(plan)) break;
      // Quirks show in changes that cannot be planned, so these are tried before they are given up.
      if (!plan.ok) take({ do: "apply", vars: second.vars }, second);
    }
    clean("modify", "plan", second);
    disturb(beforeUpdate, second);
    clean("update", "apply", second);

    disturb(beforeDestroy, second);
    clean("destroy", "destroy", played.at(-1));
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
