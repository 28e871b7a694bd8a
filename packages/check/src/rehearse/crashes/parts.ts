import { withoutKeys } from "@tfsim/core/flow/site.js";
import { evolve } from "@tfsim/events/evolve.js";
import type { TrackedObject, World } from "@tfsim/events/world.js";
import { Focus } from "@tfsim/sim/engine/focus.js";
import { isResource } from "@tfsim/sim/engine/graph/nodes.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import type { Trial } from "../../search/trial.js";
import type { Start } from "../start/start.js";
import { changesOf, lastOf, succeeded } from "../steps.js";
import { type CrashPoint, crashPointsOf, nameOf } from "./points.js";
import { objectsAt } from "./state-commands.js";
import { Ties } from "./ties.js";

/** The whole stack, or as much of it as some crash points have to do with. */
export class Part {
  readonly #points: ReadonlyMap<string, CrashPoint>;

  constructor(
    /** Before the change. */
    readonly start: Trial,
    /** After the change with no fault in it. */
    readonly applied: Trial,
    /** How many instances a plan of it looks at. */
    readonly size: number,
  ) {
    this.#points = new Map(crashPointsOf(lastOf(applied)).map((point) => [nameOf(point), point]));
  }

  /** A crash point of the whole, as this part has it. */
  own(point: CrashPoint): CrashPoint | undefined {
    return this.#points.get(nameOf(point));
  }
}

/** Cuts a large change into the parts that its crash points reach. A part counts only if it changes as it does in the whole. */
export class Parts {
  readonly #ties: Ties;
  readonly #around = new Map<string, Part>();
  readonly #byMembers = new Map<string, Part | undefined>();
  /** The objects of the state, under the blocks that they are in before and after they move. */
  readonly #byBlock = new Map<string, TrackedObject[]>();

  constructor(
    private readonly start: Start,
    private readonly whole: Part,
    private readonly reverted: Trial | undefined,
  ) {
    this.#ties = new Ties([whole.applied, ...(reverted ? [reverted] : [])].map(lastOf));
    const moves = new Map(changesOf(whole.applied).flatMap(({ from, address }) => (from ? [[from, address]] : [])));
    for (const tracked of start.trial.world.state.resources.values()) {
      const addresses = [tracked.address, moves.get(tracked.address) ?? tracked.address];
      for (const block of new Set(addresses.map(withoutKeys))) append(this.#byBlock, block, tracked);
    }
  }

  get touchedCount(): number {
    return this.#ties.size;
  }

  /** All that the change touches. */
  get touched(): Part {
    return this.#of(this.#ties.all, []) ?? this.whole;
  }

  around(point: CrashPoint): Part {
    let part = this.#around.get(point.address);
    if (!part) {
      for (const { members, bystanders } of this.#ties.around(point.address)) part ??= this.#of(members, bystanders);
      part ??= this.touched;
      this.#around.set(point.address, part);
    }
    return part.own(point) ? part : this.whole;
  }

  #of(members: readonly string[], bystanders: readonly string[]): Part | undefined {
    const name = members.toSorted().join("\n");
    if (!this.#byMembers.has(name)) {
      const focus = new Focus(members);
      const cut = (objects: readonly TrackedObject[]): Part | undefined =>
        this.#faithful(this.start.trial.narrowed(this.#worldOf(objects, bystanders), focus), focus, members.length);
      const { own, siblings, read } = this.#objectsFor(focus, members);
      const part = cut([...own, ...read]) ?? (siblings.length > own.length ? cut([...siblings, ...read]) : undefined);
      this.#byMembers.set(name, part);
    }
    return this.#byMembers.get(name);
  }

  /** The members' objects, all the objects of their blocks, and those of the other blocks that these read. */
  #objectsFor(focus: Focus, members: readonly string[]): Record<"own" | "siblings" | "read", TrackedObject[]> {
    const graphs = Object.values(this.start.setup.versions).flatMap((version) => version?.configuration.graph ?? []);
    const needed = graphs.flatMap((graph) => [...focus.nodesIn(graph)].filter(isResource).map(({ block }) => block));
    const blocks = new Set(members.map(withoutKeys));
    const objectsOf = (some: Iterable<string>): TrackedObject[] =>
      [...new Set(some)].flatMap((block) => this.#byBlock.get(block) ?? []);
    return {
      own: members.flatMap((address) => this.start.trial.world.state.resources.get(address) ?? []),
      siblings: objectsOf(blocks),
      read: objectsOf(needed.filter((block) => !blocks.has(block))),
    };
  }

  /** The state holds only these objects. Bystanders would be in their way, so they leave the cloud too. */
  #worldOf(objects: readonly TrackedObject[], bystanders: readonly string[]): World {
    const { world } = this.start.trial;
    const entries = objects.map((tracked): [string, TrackedObject] => [tracked.address, tracked]);
    const state = { ...world.state, resources: world.state.resources.clear().merge(entries) };
    return bystanders
      .flatMap((address) => objectsAt(world.state, address))
      .reduce((rest, { address, object }) => evolve(rest, { type: "resource-destroyed", address, object }), {
        ...world,
        state,
      });
  }

  #faithful(start: Trial, focus: Focus, size: number): Part | undefined {
    const actions = (trial: Trial): string =>
      changesOf(trial)
        .filter(({ address }) => focus.has(placementOf(address)))
        .map(({ action, address, attributes }) => `${action} ${address} ${attributes}`)
        .sort()
        .join();
    const agrees = (part: Trial, whole: Trial): boolean =>
      (succeeded(part) || !succeeded(whole)) && actions(part) === actions(whole);
    const { whole, reverted } = this;
    const applied = start.after(lastOf(whole.applied).move);
    if (!agrees(applied, whole.applied) || (reverted && !agrees(applied.after(lastOf(reverted).move), reverted)))
      return undefined;
    return new Part(start, applied, size);
  }
}
