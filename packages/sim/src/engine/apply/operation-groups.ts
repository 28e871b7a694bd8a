import type { ProviderAddress } from "@tfsim/events/world.js";
import { type Lineage, lineageBehind, oldestFirst } from "../dependencies.js";
import type { Placement } from "../placement.js";
import type { Task, TaskGraph } from "./tasks.js";

// Terraform orders deletes by the dependencies stored in state, with an edge between every two instances.
// Here the instances of a block share a few joining tasks, so that the edges stay linear.

/** A create, update or deferred read. */
export interface WritingTask {
  readonly task: Task;
  readonly placement: Placement;
  readonly provider: ProviderAddress;
  /** The blocks that it depended on. */
  readonly dependencies: readonly string[];
}

export interface DeletingTask extends WritingTask {
  /** It follows the creates and updates that it would otherwise precede. */
  readonly goesLast: boolean;
}

type JoinSide = "after" | "before";
type MemberKind = "writers" | "deleters" | "early" | "late";

/** Operations that an object depends on. */
interface Joinable {
  /** Nothing when its members may have several. */
  readonly provider: ProviderAddress | undefined;
  /** A task that follows all such members, or that they all follow. Nothing when there are none. */
  join(side: JoinSide, kind: MemberKind): Task | undefined;
}

export const isSameProvider = (a: ProviderAddress | undefined, b: ProviderAddress): boolean =>
  a?.source === b.source && a.alias === b.alias;

function joining(graph: TaskGraph, side: JoinSide, tasks: Task[]): Task | undefined {
  const join = tasks.length > 0 ? graph.add(side === "after" ? tasks : []) : undefined;
  if (join && side === "before") for (const task of tasks) task.needs.push(join);
  return join;
}

/** The operations on one block, in one module instance or in all. */
class BlockGroup implements Joinable {
  readonly writers: WritingTask[] = [];
  readonly deleters: DeletingTask[] = [];
  readonly #joins = new Map<string, Task | undefined>();

  constructor(
    private readonly graph: TaskGraph,
    readonly modulePath: string,
    readonly provider: ProviderAddress,
  ) {}

  #members(kind: MemberKind): readonly WritingTask[] {
    if (kind === "writers" || kind === "deleters") return this[kind];
    return this.deleters.filter(({ goesLast }) => goesLast === (kind === "late"));
  }

  join(side: JoinSide, kind: MemberKind): Task | undefined {
    const name = side + kind;
    if (!this.#joins.has(name)) {
      const tasks = this.#members(kind).map(({ task }) => task);
      this.#joins.set(name, joining(this.graph, side, tasks));
    }
    return this.#joins.get(name);
  }
}

/** The operations of an apply, by block. Ask what an object needs only once all are added. */
export class OperationGroups {
  readonly #byBlock = new Map<string, BlockGroup>();
  readonly #byResource = new Map<string, Map<string, BlockGroup>>();
  /** For each module, the instances of it that have operations. */
  readonly #prefixes = new Map<string, Set<string>>();
  readonly #relays = new Map<string, Map<Lineage, Task | undefined>>();
  #mixesProviders = false;
  #provider: ProviderAddress | undefined;

  constructor(private readonly graph: TaskGraph) {}

  add(member: WritingTask | DeletingTask): void {
    const {
      placement: { block, prefix, modulePath },
      provider,
    } = member;
    const addTo = (groups: Map<string, BlockGroup>, key: string): void => {
      const group = groups.get(key) ?? new BlockGroup(this.graph, modulePath, provider);
      groups.set(key, group);
      if ("goesLast" in member) group.deleters.push(member);
      else group.writers.push(member);
    };
    if (!this.#byResource.has(block)) this.#byResource.set(block, new Map());
    addTo(this.#byBlock, block);
    addTo(this.#byResource.get(block) as Map<string, BlockGroup>, prefix);
    this.#prefixes.set(modulePath, (this.#prefixes.get(modulePath) ?? new Set<string>()).add(prefix));
    this.#provider ??= provider;
    this.#mixesProviders ||= !isSameProvider(this.#provider, provider);
  }

  neededBy({ placement, dependencies }: WritingTask): Joinable[] {
    const lineage = lineageBehind(dependencies);
    // An object that has moved may bear the name of what it depended on, which a shared relay could not leave out.
    if (lineage?.block === placement.block) {
      const provider = this.#mixesProviders ? undefined : this.#provider;
      return lineage.parents.map((parent) => ({
        provider,
        join: (side, kind) => this.#relay(parent, placement, side, kind),
      }));
    }
    const groups: Joinable[] = [];
    for (const block of dependencies) {
      const group = block === placement.block ? undefined : this.#seenFrom(placement, block);
      if (group) groups.push(group);
    }
    return groups;
  }

  /** Within its own module, an object depends only on its own instance of that module. */
  #seenFrom({ modulePath, prefix }: Placement, block: string): BlockGroup | undefined {
    const all = this.#byBlock.get(block);
    return all?.modulePath === modulePath ? this.#byResource.get(block)?.get(prefix) : all;
  }

  /** Joins the operations of a whole lineage with one task for each block, which all its descendants share. */
  #relay(lineage: Lineage, viewer: Placement, side: JoinSide, kind: MemberKind): Task | undefined {
    const seesAll = this.#prefixes.get(viewer.modulePath)?.size === 1;
    const name = `${side} ${kind} ${seesAll ? "" : viewer.prefix}`;
    const relays = this.#relays.get(name) ?? new Map<Lineage, Task | undefined>();
    this.#relays.set(name, relays);
    for (const each of oldestFirst([lineage], (other) => relays.has(other))) {
      const tasks = [
        this.#seenFrom(viewer, each.block)?.join(side, kind),
        ...each.parents.map((parent) => relays.get(parent)),
      ];
      relays.set(
        each,
        joining(
          this.graph,
          side,
          tasks.filter((task) => task !== undefined),
        ),
      );
    }
    return relays.get(lineage);
  }
}
