import { parseAddress } from "@tfsim/core/addresses.js";
import { printable } from "@tfsim/core/printable.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Recorded } from "@tfsim/events/events.js";
import { agreementOf, differingAttributes } from "@tfsim/events/replay/agreement.js";
import { subjectOf } from "@tfsim/events/replay/describe.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { type ObjectId, type TrackedOutput, trackedAt, type World } from "@tfsim/events/world.js";
import { IN_FULL, isBlank, shown, shownAttribute } from "../text/shown-values.js";
import { Absences } from "./absences.js";
import type { Holding, Lane, Move, Phase, Row } from "./page-data.js";

interface Growing extends Lane {
  readonly index: number;
  readonly phases: Phase[];
  readonly objects: Set<ObjectId>;
}

const OUTPUT = "output.";
const IN_CLOUD = { same: "same", drifted: "differs", missing: "gone", untracked: "exists", "state-only": "" };

function kindOf(address: string): Lane["kind"] {
  if (address.startsWith(OUTPUT)) return "output";
  const resource = parseAddress(address)?.resource;
  if (!resource || /^(?:var|local|output|check)$/.test(resource.type)) return "block";
  return resource.mode === "data" ? "data" : "resource";
}

/** Follows a replay, and keeps for each address what the state and the cloud held there after each event. */
export class LaneBuilder {
  readonly tables: (readonly Row[])[] = [];
  readonly moves: Move[] = [];
  readonly #absences = new Absences();
  readonly #tableNumbers = new Map<string, number>();
  readonly #lanes = new Map<string, Growing>();
  /** Where each object was last seen. An object that the state has lost stays in that lane. */
  readonly #homes = new Map<ObjectId, string>();
  readonly #secrets: Secrets;

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  get lanes(): Lane[] {
    return [...this.#lanes].map(([key, { address, kind, phases }]) => ({
      address,
      kind,
      phases,
      absences: kind === "output" ? this.#absences.of(key.slice(OUTPUT.length)) : undefined,
    }));
  }

  indexOf(address: string | undefined): number | undefined {
    return address === undefined ? undefined : this.#lanes.get(address)?.index;
  }

  addressOf(object: ObjectId): string | undefined {
    return this.#homes.get(object);
  }

  /** Gives the index of the lane that the event belongs in, if it belongs in one. */
  add(recorded: Recorded): number | undefined {
    const { position, event, world } = recorded;
    for (const name of this.#absences.add(recorded)) this.#update(OUTPUT + name, position, world);
    const subject = subjectOf(event);
    const { object } = subject;
    const home = object === undefined ? undefined : this.#homes.get(object);
    const outside =
      event.type === "cloud-drifted" ? `${event.now?.type ?? "object"} (outside, object ${object})` : undefined;
    const address = subject.address ?? home ?? outside;
    if (address === undefined) return undefined;
    if (event.type === "error-raised") return this.#lane(address).index;
    // The next event brings the state level with it.
    if (event.type === "cloud-drifted" && event.discovered) return this.#lane(address).index;
    const destination = event.type === "resource-moved" ? event.to : address;
    if (object !== undefined) {
      if (home !== undefined) this.#lane(home).objects.delete(object);
      this.#homes.set(object, destination);
      this.#lane(destination).objects.add(object);
    }
    for (const touched of new Set([home ?? address, address, destination])) this.#update(touched, position, world);
    const { index } = this.#lane(address);
    if (destination !== address) this.moves.push({ position, from: index, to: this.#lane(destination).index });
    return index;
  }

  /** Looks at an address again, and starts a phase there if it has changed. */
  #update(address: string, position: number, world: World): void {
    const lane = this.#lane(address);
    const holdings = this.#holdings(lane, address, world);
    if (JSON.stringify(holdings) !== JSON.stringify(lane.phases.at(-1)?.holdings ?? []))
      lane.phases.push({ from: position, holdings });
  }

  #lane(address: string): Growing {
    let lane = this.#lanes.get(address);
    if (!lane) {
      lane = {
        index: this.#lanes.size,
        address: printable(address),
        kind: kindOf(address),
        phases: [],
        objects: new Set(),
      };
      this.#lanes.set(address, lane);
    }
    return lane;
  }

  #holdings({ kind, objects }: Growing, address: string, world: World): Holding[] {
    if (kind === "output") {
      const output = world.state.outputs.get(address.slice(OUTPUT.length));
      return output ? [this.#output(output)] : [];
    }
    if (kind === "data") {
      const data = world.state.data.get(address);
      return data
        ? [
            {
              title: "result",
              condition: "ready",
              state: "read",
              cloud: "",
              table: this.#table(this.#rows(data.value, undefined)),
            },
          ]
        : [];
    }
    const holdings: Holding[] = [];
    for (const object of objects) {
      const holding = this.#object(address, object, world);
      if (!holding) objects.delete(object);
      else if (world.state.resources.get(address)?.object === object) holdings.unshift(holding);
      else holdings.push(holding);
    }
    return holdings;
  }

  #object(address: string, object: ObjectId, { state, cloud }: World): Holding | undefined {
    const tracked = trackedAt(state, address, object);
    const live = cloud.objects.get(object);
    if (!tracked && !live) return undefined;
    const agreement = agreementOf(tracked, live);
    const status = tracked && (state.deposed.has(object) ? "deposed" : tracked.status);
    return {
      title: `object ${object}`,
      condition: agreement === "same" || agreement === "state-only" ? (status ?? "ready") : agreement,
      state: status ?? "untracked",
      cloud: IN_CLOUD[agreement],
      table: this.#table(this.#rows(tracked?.value, live?.value)),
    };
  }

  #output({ name, value, sensitive }: TrackedOutput): Holding {
    const dangles = this.#absences.dangles(name);
    return {
      title: "output",
      condition: dangles ? "dangling" : "ready",
      state: dangles ? "dangling" : "set",
      cloud: "",
      table: this.#table([["value", shown(value, sensitive, this.#secrets), "", false]]),
    };
  }

  #rows(state: Mapping | undefined, cloud: Mapping | undefined): Row[] {
    const differing = state && cloud ? differingAttributes(state, cloud) : [];
    const side = (name: string, value: Mapping | undefined, other: Mapping | undefined): string =>
      value ? shownAttribute(name, value, other, this.#secrets, differing.includes(name) ? IN_FULL : undefined) : "";
    const set = [state, cloud]
      .flatMap((value) => value?.entries() ?? [])
      .filter(([, attribute]) => !isBlank(attribute));
    const names = set.map(([name]) => name);
    return [...new Set([...differing, ...names.filter((name) => name === "id"), ...names])].map((name) => [
      printable(name),
      side(name, state, cloud),
      side(name, cloud, state),
      differing.includes(name),
    ]);
  }

  #table(rows: readonly Row[]): number {
    const key = JSON.stringify(rows);
    const number = this.#tableNumbers.get(key) ?? this.tables.push(rows) - 1;
    this.#tableNumbers.set(key, number);
    return number;
  }
}
