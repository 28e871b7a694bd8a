import type { ProviderAddress } from "@tfsim/events/world.js";
import type { Placement } from "../placement.js";
import { append } from "../state-index.js";
import type { Task, TaskGraph } from "./tasks.js";

// Terraform orders deletes by the dependencies stored in state, with an edge between every two instances.
// Here the instances of a block share a few joining tasks, so that the edges stay linear.

/** A create, update or deferred read. */
export interface Writer {
  readonly task: Task;
  readonly placement: Placement;
  readonly provider: ProviderAddress;
  /** The blocks that it depended on. */
  readonly dependencies: readonly string[];
}

export interface Deleter extends Writer {
  /** It follows the creates and updates that it would otherwise precede. */
  readonly goesLast: boolean;
}

/** The operations on one block, in one module instance or in all. */
class Group {
  readonly writers: Writer[] = [];
  readonly deleters: Deleter[] = [];
  readonly #joins = new Map<string, Task | undefined>();

  constructor(
    private readonly graph: TaskGraph,
    readonly modulePath: string,
    readonly provider: ProviderAddress,
  ) {}

  #members(kind: "writers" | "deleters" | "early" | "late"): readonly Writer[] {
    if (kind === "writers" || kind === "deleters") return this[kind];
    return this.deleters.filter(({ goesLast }) => goesLast === (kind === "late"));
  }

  /** A task that follows all such members, or that they all follow. Nothing when there are none. */
  join(side: "after" | "before", kind: "writers" | "deleters" | "early" | "late"): Task | undefined {
    const name = side + kind;
    if (!this.#joins.has(name)) {
      const tasks = this.#members(kind).map(({ task }) => task);
      const join = tasks.length > 0 ? this.graph.add(side === "after" ? tasks : []) : undefined;
      if (join && side === "before") for (const task of tasks) task.needs.push(join);
      this.#joins.set(name, join);
    }
    return this.#joins.get(name);
  }
}

class Groups {
  readonly #byBlock = new Map<string, Group>();
  readonly #byResource = new Map<string, Map<string, Group>>();

  constructor(private readonly graph: TaskGraph) {}

  holding({ placement: { block, prefix, modulePath }, provider }: Writer): Group[] {
    const within = (groups: Map<string, Group>, key: string): Group => {
      if (!groups.has(key)) groups.set(key, new Group(this.graph, modulePath, provider));
      return groups.get(key) as Group;
    };
    if (!this.#byResource.has(block)) this.#byResource.set(block, new Map());
    return [within(this.#byBlock, block), within(this.#byResource.get(block) as Map<string, Group>, prefix)];
  }

  /** Within its own module, an object depends only on its own instance of that module. */
  neededBy({ placement, dependencies }: Writer): Group[] {
    const groups: Group[] = [];
    for (const block of dependencies) {
      const all = block === placement.block ? undefined : this.#byBlock.get(block);
      const group = all?.modulePath === placement.modulePath ? this.#byResource.get(block)?.get(placement.prefix) : all;
      if (group) groups.push(group);
    }
    return groups;
  }
}

const isSameProvider = (a: ProviderAddress, b: ProviderAddress): boolean =>
  a.source === b.source && a.alias === b.alias;

/** Which edges between deletes give way to a cycle: those between two providers, as in an apply, all or none. */
export type Yielding = "between-providers" | "all" | "none";

export function addDestroyEdges(
  graph: TaskGraph,
  writers: readonly Writer[],
  deleters: readonly Deleter[],
  yielding: Yielding,
): void {
  if (deleters.length === 0) return;
  const link = (task: Task | undefined, need: Task | undefined, optional = false): void => {
    if (task && need) graph.link(task, need, optional);
  };
  const groups = new Groups(graph);
  const deletersAt = new Map<string, Deleter[]>();
  for (const writer of writers) for (const group of groups.holding(writer)) group.writers.push(writer);
  for (const deleter of deleters) {
    for (const group of groups.holding(deleter)) group.deleters.push(deleter);
    append(deletersAt, deleter.placement.text, deleter);
  }
  for (const writer of writers) {
    for (const { task, goesLast } of deletersAt.get(writer.placement.text) ?? []) {
      if (goesLast) link(task, writer.task);
      else link(writer.task, task);
    }
    for (const group of groups.neededBy(writer)) {
      link(writer.task, group.join("after", "early"));
      link(group.join("before", "late"), writer.task);
    }
  }
  for (const deleter of deleters) {
    for (const group of groups.neededBy(deleter)) {
      const optional = yielding === "all" || (yielding !== "none" && !isSameProvider(group.provider, deleter.provider));
      link(group.join("before", "deleters"), deleter.task, optional);
      if (deleter.goesLast) link(deleter.task, group.join("after", "writers"), optional);
      else link(group.join("before", "writers"), deleter.task, optional);
    }
  }
}
