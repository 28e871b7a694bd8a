import { toPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL } from "@tfsim/core/values/value.js";
import type { Event, Fault, Operation } from "@tfsim/events/events.js";
import { evolve } from "@tfsim/events/evolve.js";
import type { ObjectId, TrackedObject, World } from "@tfsim/events/world.js";
import {
  createObject,
  deleteObject,
  readLiveObject,
  updateObject,
  type WrittenObject,
} from "@tfsim/providers/cloud/operations.js";
import { type ManagedType, Refusal, type Request } from "@tfsim/providers/provider.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { StepHost } from "@tfsim/sim/engine/host.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import type { ScenarioStep } from "@tfsim/sim/scenario/load-scenario.js";
import { OUTSIDE } from "../identities.js";
import type { Rehearsal } from "../rehearsal.js";

/** What a call is about. */
export interface CalledType {
  readonly name: string;
  readonly type: ManagedType;
  readonly settings: Mapping;
}

/** An object as the binary should store it, if there is one, and why the operation failed, if it did. */
export interface Reply {
  readonly object?: ObjectId;
  readonly value?: Mapping | undefined;
  readonly error?: string | undefined;
}

const injected = (operation: Operation): string => `The ${operation} was made to fail.`;

/** Passes the calls of one step of a real run to the simulated cloud, and injects its faults. The binary keeps the state. */
export class ServedCloud {
  #world: World;
  readonly #time: number;
  /** The read that is part of an import is no refresh, and takes no fault. */
  #importing: ObjectId | undefined;

  /**
   * `before` has the binary's state. `announced` gives the address whose operation the binary last announced, which a
   * provider is never told.
   */
  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly at: number,
    readonly current: ScenarioStep,
    private readonly before: World,
    private readonly announced: (operation: Operation) => string,
  ) {
    const { rules, files } = current.configuration;
    this.#world = { ...before, steps: before.steps + 1 };
    this.#time = new StepHost({ rules, files }, rehearsal.seed, this.#world.steps).time;
  }

  get world(): World {
    return this.#world;
  }

  request(object: ObjectId, settings: Mapping): Request {
    return { cloud: this.#world.cloud, object, seed: this.rehearsal.seed, time: this.#time, settings };
  }

  faultOn(operation: Operation): Fault | undefined {
    const { step } = this.current;
    const faults = step.do === "drift" ? undefined : step.faults;
    return faults?.find(({ on, address }) => on === operation && placementOf(address).text === this.announced(on));
  }

  drift(): void {
    const { identities, seed } = this.rehearsal;
    const world = { ...this.before, lastObject: identities.of(this.at, OUTSIDE) - 1 };
    this.#world = new Engine({ seed, world }).step(this.current.configuration, this.current.step).world;
  }

  create(subject: CalledType, planned: Mapping): Reply {
    const { type, settings } = subject;
    const fault = this.faultOn("create");
    const leaves = fault?.leaves ?? "nothing";
    if (fault && leaves === "nothing") return { error: injected("create") };
    const object = this.rehearsal.identities.of(this.at, this.announced("create"));
    const written = createObject(type, planned, this.request(object, settings));
    if (written instanceof Refusal) return { error: written.detail };
    this.#store(subject, object, written);
    return { object, value: leaves === "untracked" ? undefined : written.value, error: fault && injected("create") };
  }

  update(subject: CalledType, object: ObjectId, prior: Mapping, planned: Mapping): Reply {
    const { type, settings } = subject;
    const failed = (error: string): Reply => ({ object, value: prior, error });
    if (this.faultOn("update")) return failed(injected("update"));
    const written = updateObject(type, prior, planned, this.request(object, settings));
    if (written instanceof Refusal) return failed(written.detail);
    this.#store(subject, object, written);
    return { object, value: written.value };
  }

  delete({ name, type, settings }: CalledType, given: ObjectId, prior: Mapping): Reply {
    const object = given || this.#tainted(name, prior);
    if (this.faultOn("delete")) return { object, value: prior, error: injected("delete") };
    const reactions = deleteObject(type, this.request(object, settings));
    if (reactions instanceof Refusal) return { object, value: prior, error: reactions.detail };
    this.#record([{ type: "cloud-drifted", object }, ...reactions]);
    return {};
  }

  read({ type, settings }: CalledType, object: ObjectId, stored: Mapping): Reply {
    const isImport = this.#importing === object;
    this.#importing = undefined;
    if (!isImport && this.faultOn("read")) return { object, value: stored, error: injected("read") };
    const live = type.stateOnly ? stored : readLiveObject(type, this.request(object, settings));
    if (live instanceof Refusal) return { object, value: stored, error: live.detail };
    return { object, value: live && type.upgrade(unmarkDeep(live) as Mapping) };
  }

  import({ type, settings }: CalledType, id: string): Reply {
    const object = type.stateOnly ? this.rehearsal.identities.fresh() : type.find(id, this.request(0, settings));
    if (object instanceof Refusal) return { error: object.detail };
    const value = this.#live(type, object) ?? type.imported(id, this.request(object, settings));
    if (value instanceof Refusal) return { error: value.detail };
    this.#importing = object;
    return { object, value };
  }

  /** The binary plans the replacement of a tainted object as if it were not there, and so loses its identity. */
  #tainted(name: string, prior: Mapping): ObjectId {
    const { resources } = this.before.state;
    const isIt = (tracked: TrackedObject): boolean =>
      tracked.status === "tainted" &&
      tracked.type === name &&
      toPlain(tracked.value.get("id") ?? NULL) === toPlain(prior.get("id") ?? NULL);
    const here = resources.get(this.announced("delete"));
    return (here && isIt(here) ? here : resources.find(isIt))?.object ?? 0;
  }

  #live(type: ManagedType, object: ObjectId): Mapping | undefined {
    const live = this.#world.cloud.objects.get(object);
    return live && type.upgrade(unmarkDeep(live.value) as Mapping);
  }

  #store({ name, type }: CalledType, object: ObjectId, { value, links, reactions }: WrittenObject): void {
    if (!type.stateOnly)
      this.#record([{ type: "cloud-drifted", object, now: { object, type: name, value, links } }, ...reactions]);
  }

  #record(events: readonly Event[]): void {
    this.#world = events.reduce(evolve, this.#world);
  }
}
