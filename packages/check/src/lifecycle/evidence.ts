import type { Culprit } from "@tfsim/core/diagnostics.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { type Origin, readsIn } from "@tfsim/core/flow/trace.js";
import type { Breach } from "./breach.js";
import type { PlayedStep } from "./played-step.js";

/** A breach with the steps that led to it. */
export interface Evidence {
  readonly breach: Breach;
  readonly history: readonly PlayedStep[];
  readonly last: PlayedStep;
}

export interface TracedCulprit extends Culprit {
  readonly origins: ReadonlySet<Origin>;
}

/** The offending values of a failure, each with where it may have come from. */
export function tracedCulprits({ breach: { failure }, last }: Evidence): TracedCulprit[] {
  const { flow } = last.version;
  const site = flow.sites.siteOf(failure?.address);
  return (failure?.diagnostic.culprits ?? []).map((culprit) => ({
    ...culprit,
    origins: flow.enclosing(site, culprit.range)[0]?.trace.origins ?? new Set(),
  }));
}

export function blocksRead({ origins }: TracedCulprit): Declaration[] {
  return [...new Set(readsIn(origins).map(({ declaration }) => declaration))];
}
