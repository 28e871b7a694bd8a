import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isDeclining } from "@tfsim/sim/engine/outcome.js";
import { type Location, locationOf } from "../findings/location.js";
import { keyOfFailure } from "../lifecycle/breach.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Watcher } from "./trial.js";

/** What the runs reached. Resources are counted by block, and a conditional expression has two branches. */
export interface Coverage {
  readonly resources: number;
  readonly created: number;
  readonly replaced: number;
  readonly destroyed: number;
  readonly branches: number;
  readonly branchesTaken: number;
  readonly neverCreated: readonly string[];
  /** `when` is the value that the condition never had. */
  readonly neverTaken: readonly (Location & { readonly when: boolean })[];
}

const branchGoal = ({ file, start, end }: SourceRange, taken: boolean): string =>
  `${taken} ${file.name} ${start} ${end}`;

/** The goal of applying the module at all. */
export const APPLIED = "applied";

/** Begins the goal of each failure that a provider explains itself. */
export const PASSED_THROUGH = "passed through ";

export interface Tally {
  readonly goals: ReadonlySet<string>;
  readonly steps: number;
  readonly events: number;
}

/** Collects goals reached, as text, so that those of several threads can be put together. */
export class CoverageWatcher implements Watcher {
  readonly goals = new Set<string>();
  steps = 0;
  events = 0;
  readonly #taken = [new WeakSet<SourceRange>(), new WeakSet<SourceRange>()] as const;

  readonly onBranch = (conditional: SourceRange, taken: boolean): void => {
    const seen = this.#taken[taken ? 1 : 0];
    if (seen.has(conditional)) return;
    seen.add(conditional);
    this.goals.add(branchGoal(conditional, taken));
  };

  add({ goals, steps, events }: Tally): void {
    for (const goal of goals) this.goals.add(goal);
    this.steps += steps;
    this.events += events;
  }

  onStep({ outcome, move, ending }: PlayedStep): void {
    this.steps++;
    this.events += outcome.events.length;
    if (move.version !== "current") return;
    if (ending === "declined" && !outcome.failures.some(isDeclining)) {
      for (const failure of outcome.failures)
        if (!failure.refusal?.guard) this.goals.add(PASSED_THROUGH + keyOfFailure(failure));
    }
    if (outcome.ok && move.step.do === "apply") this.goals.add(APPLIED);
    for (const { event } of outcome.events) {
      if (event.type === "resource-created") this.goals.add(`created ${withoutKeys(event.resource.address)}`);
      else if (event.type === "resource-destroyed") this.goals.add(`destroyed ${withoutKeys(event.address)}`);
      else if (event.type === "change-planned" && event.reason)
        this.goals.add(`replaced ${withoutKeys(event.address)}`);
    }
  }
}

export function coverageOf(flow: Flow, goals: ReadonlySet<string>): Coverage {
  const blocks = [...flow.sites.declarations.values()].filter(({ resource }) => resource.mode === "managed");
  const addresses = blocks.map(({ address }) => address);
  const count = (kind: string): number => addresses.filter((address) => goals.has(`${kind} ${address}`)).length;
  const expressions = [...flow.sites.all.values()].flatMap((site) => [...flow.tracesAt(site).keys()]);
  const conditionals = [...new Set(expressions.filter(({ kind }) => kind === "conditional"))];
  const missed = conditionals.flatMap(({ range }) =>
    [true, false].filter((when) => !goals.has(branchGoal(range, when))).map((when) => ({ ...locationOf(range), when })),
  );
  return {
    resources: addresses.length,
    created: count("created"),
    replaced: count("replaced"),
    destroyed: count("destroyed"),
    branches: conditionals.length * 2,
    branchesTaken: conditionals.length * 2 - missed.length,
    neverCreated: addresses.filter((address) => !goals.has(`created ${address}`)),
    neverTaken: missed.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1)),
  };
}
