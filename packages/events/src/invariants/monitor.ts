import type { Recorded } from "../events.js";
import { describeMissing } from "../replay/describe.js";
import { EMPTY_WORLD, type World } from "../world.js";
import { misfit } from "./events-fit.js";
import { reusedIdentity } from "./identities-unique.js";
import { type Dangling, OutputWatch } from "./outputs-exist.js";
import { StepNesting } from "./steps-nest.js";
import type { Invariant, Violation } from "./violation.js";

const NONE: readonly Violation[] = [];
const MOST_NAMED = 3;

/** Names the object that went first, since the position is its, and then the others with their own events. */
function danglingViolation({ name, missing }: Dangling, severity: Violation["severity"]): Violation {
  const position = missing[0]?.since ?? 0;
  const named = missing.slice(0, MOST_NAMED).map((source) => {
    return `${source.since === position ? "" : `from event ${source.since} `}${describeMissing(source)}`;
  });
  const rest = missing.length > MOST_NAMED ? [`${missing.length - MOST_NAMED} more`] : [];
  const message = `output.${name} references ${[...named, ...rest].join(", and ")}`;
  return { invariant: "outputs-exist", severity, position, address: `output.${name}`, message };
}

/** Checks the invariants of one run, at a cost for each event that does not grow with the world. */
export class InvariantMonitor {
  readonly #nesting = new StepNesting();
  readonly #outputs: OutputWatch;
  readonly #guardsOutputs: boolean;
  #world: World;

  /** `start` is the world before the first event. */
  constructor(profile: string, start: World = EMPTY_WORLD) {
    // Elsewhere a healthy replacement leaves an output dangling for a moment, so only the end of a step counts.
    this.#guardsOutputs = profile === "sound";
    this.#outputs = new OutputWatch(start.state);
    this.#world = start;
  }

  /** What this event shows to be broken. An output that goes on dangling is given once. */
  check({ position, event, world }: Recorded): readonly Violation[] {
    const before = this.#world;
    this.#world = world;
    this.#outputs.add(event, position);
    const dangling = this.#guardsOutputs || event.type === "step-finished" ? this.#outputs.takeDangling() : undefined;
    const nesting = this.#nesting.check(event, before, world);
    const fit = misfit(event, before);
    const identity = reusedIdentity(event, before);
    if (!(dangling || nesting || fit || identity)) return NONE;

    const broken = (invariant: Invariant, message: string | undefined): Violation[] =>
      message ? [{ invariant, severity: "error", position, message }] : [];
    return [
      ...broken("steps-nest", nesting),
      ...broken("events-fit", fit && `${event.type} cannot happen here: ${fit}`),
      ...broken("identities-unique", identity),
      ...(dangling ?? []).map((output) => danglingViolation(output, this.#guardsOutputs ? "error" : "note")),
    ];
  }
}
