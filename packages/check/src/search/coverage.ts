import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isDeclining } from "@tfsim/sim/engine/outcome.js";
import { type Location, locationOf } from "../findings/location.js";
import { keyOfFailure } from "../lifecycle/breach.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { VersionName } from "../lifecycle/version.js";
import type { Watcher } from "./trial.js";

/**
 * `impossible`: no inputs reach it. `fails`: those that were found for it fail, or are declined, before they get there.
 * `not-followed`: it depends on what the solver does not follow, such as the answer of a lookup or the text of a value.
 */
export type WhyUnreached = "impossible" | "fails" | "not-followed";

/** What solving for inputs has shown. */
export interface Proofs {
  readonly references: number;
  readonly proved: number;
  /** By goal. */
  readonly unreached: ReadonlyMap<string, WhyUnreached>;
}

/** What the runs reached. Resources are counted by block, and a conditional expression has two branches. */
export interface Coverage {
  readonly resources: number;
  readonly created: number;
  readonly replaced: number;
  readonly destroyed: number;
  readonly branches: number;
  readonly branchesTaken: number;
  readonly neverCreated: readonly string[];
  /** By address, where the reason is known. */
  readonly whyNeverCreated: { readonly [address: string]: WhyUnreached };
  /** `when` is the value that the condition never had. */
  readonly neverTaken: readonly (Location & { readonly when: boolean; readonly why?: WhyUnreached })[];
  /** The reads of an element or an attribute that loading the module does not check. */
  readonly references: number;
  /** Those of them that no inputs can make fail in a full apply. The others were sampled. */
  readonly proved: number;
}

export const createdGoal = (address: string): string => `created ${address}`;

export const branchGoal = ({ file, start, end }: SourceRange, taken: boolean): string =>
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

  constructor(private readonly version: VersionName = "current") {}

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
    if (move.version !== this.version) return;
    if (ending === "declined" && !outcome.failures.some(isDeclining)) {
      for (const failure of outcome.failures)
        if (!failure.refusal?.guard) this.goals.add(PASSED_THROUGH + keyOfFailure(failure));
    }
    if (outcome.ok && move.step.do === "apply") this.goals.add(APPLIED);
    for (const { event } of outcome.events) {
      if (event.type === "resource-created") this.goals.add(createdGoal(withoutKeys(event.resource.address)));
      else if (event.type === "resource-destroyed") this.goals.add(`destroyed ${withoutKeys(event.address)}`);
      else if (event.type === "change-planned" && event.reason)
        this.goals.add(`replaced ${withoutKeys(event.address)}`);
    }
  }
}

export function coverageOf(
  flow: Flow,
  goals: ReadonlySet<string>,
  { references, proved, unreached }: Proofs,
): Coverage {
  const blocks = [...flow.sites.declarations.values()].filter(({ resource }) => resource.mode === "managed");
  const addresses = blocks.map(({ address }) => address);
  const count = (kind: string): number => addresses.filter((address) => goals.has(`${kind} ${address}`)).length;
  const expressions = [...flow.sites.all.values()].flatMap((site) => [...flow.tracesAt(site).keys()]);
  const conditionals = [...new Set(expressions.filter(({ kind }) => kind === "conditional"))];
  const missed = conditionals.flatMap(({ range }) =>
    [true, false]
      .filter((when) => !goals.has(branchGoal(range, when)))
      .map((when) => {
        const why = unreached.get(branchGoal(range, when));
        return { ...locationOf(range), when, ...(why && { why }) };
      }),
  );
  const neverCreated = addresses.filter((address) => !goals.has(createdGoal(address)));
  const reasons = neverCreated.map((address) => [address, unreached.get(createdGoal(address))]);
  return {
    resources: addresses.length,
    created: count("created"),
    replaced: count("replaced"),
    destroyed: count("destroyed"),
    branches: conditionals.length * 2,
    branchesTaken: conditionals.length * 2 - missed.length,
    neverCreated,
    whyNeverCreated: Object.fromEntries(reasons.filter(([, why]) => why)),
    neverTaken: missed.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1)),
    references,
    proved,
  };
}
