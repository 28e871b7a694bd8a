// A stack with a backend has its objects already, and no callers but its owners, whose values are in sight.

import { readsIn } from "@tfsim/core/flow/trace.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { type Evidence, unknownRepetitionIn } from "../lifecycle/evidence.js";
import { applyMove } from "../lifecycle/move.js";
import type { Blame } from "./blame.js";
import type { Replayer } from "./experiment.js";

const BUILT_AGAIN = "that this stack will be built from nothing again";

/** What stops only the first apply matters only if the stack is ever built again. */
export function blameForRunningStack(evidence: Evidence): Blame | undefined {
  const { breach, last } = evidence;
  const { flow, configuration } = last.version;
  if (!configuration.module.hasBackend || !breach.failure) return undefined;
  const { refusal } = breach.failure;
  if (unknownRepetitionIn(breach.failure)) return { assumes: [BUILT_AGAIN] };
  const own = flow.sites.declarationOf(breach.address);
  if (!own || !last.outcome.plan) return undefined;
  if (refusal?.kind === "invalid" || (refusal?.rule !== "guards" && refusal?.rule !== "needs")) return undefined;
  const owners = flow.arguments.flatMap(({ declaration, trace }) =>
    declaration === own ? readsIn(trace.origins) : [],
  );
  const isKept = [own, ...owners.map(({ declaration }) => declaration)].some(({ resource }) => resource.preventDestroy);
  return {
    assumes: [BUILT_AGAIN],
    rule: `${own.resource.type} ${refusal.rule} ${refusal.paths}`,
    ...(isKept && { isFarFetched: true }),
  };
}

/** Neither the stack's defaults nor any of its files of values make the first plan fail so. */
export function needsValuesOfNoEnvironment({ breach, last }: Evidence, replay: Replayer): boolean {
  const { configuration, starts } = last.version;
  if (!configuration.module.hasBackend) return false;
  const environments = [starts.bare, ...starts.found].filter((it) => it[WORKSPACE] === starts.bare[WORKSPACE]);
  const schedule = (last.move.step.do !== "drift" && last.move.step.schedule) || 0;
  return !environments.some((inputs) =>
    replay([applyMove(inputs, schedule)])?.breaches.some(({ key }) => key === breach.key),
  );
}
