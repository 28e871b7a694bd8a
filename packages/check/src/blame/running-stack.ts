import { readsIn } from "@tfsim/core/flow/trace.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { applyMove } from "../lifecycle/move.js";
import type { Blame } from "./blame.js";
import type { Replayer } from "./experiment.js";

const OTHER_SCHEDULES = [1, 2, 3];

/**
 * A stack with a backend has its objects already, so a rule about new ones matters only if it is ever built again. A
 * refusal that another order avoids is a missing dependency instead.
 */
export function blameForRunningStack({ breach, last }: Evidence, replay: Replayer): Blame | undefined {
  const { flow, configuration } = last.version;
  const refusal = breach.failure?.refusal;
  const own = flow.sites.declarationOf(breach.address);
  if (!configuration.module.hasBackend || !own || !last.outcome.plan) return undefined;
  if (refusal?.kind === "invalid" || (refusal?.rule !== "guards" && refusal?.rule !== "needs")) return undefined;
  const failsIn = (schedule: number): boolean =>
    replay([applyMove(last.inputs, schedule)])?.breaches.some(({ key }) => key === breach.key) === true;
  if (!OTHER_SCHEDULES.every(failsIn)) return undefined;
  const owners = flow.arguments.flatMap(({ declaration, trace }) =>
    declaration === own ? readsIn(trace.origins) : [],
  );
  const isKept = [own, ...owners.map(({ declaration }) => declaration)].some(({ resource }) => resource.preventDestroy);
  return {
    assumes: ["that this stack will be built from nothing again"],
    rule: `${own.resource.type} ${refusal.rule} ${refusal.paths}`,
    ...(isKept && { isFarFetched: true }),
  };
}
