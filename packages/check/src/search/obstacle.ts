import { isDeclining } from "@tfsim/sim/engine/outcome.js";
import type { Obstacle } from "../findings/finding.js";
import { locationOf } from "../findings/location.js";
import { secretsIn } from "../findings/secrets.js";
import { variablesBehind } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";

/** The variables whose values the user passed, and that the module declines whatever else is passed with them. */
export function refusedInputsOf({ outcome, version }: PlayedStep): string[] {
  const { given, invented } = version.starts;
  const refused = outcome.failures.filter(isDeclining).flatMap((failure) => {
    const behind = variablesBehind(failure, version);
    return behind.some((name) => invented.includes(name)) ? [] : behind.filter((name) => Object.hasOwn(given, name));
  });
  return [...new Set(refused)];
}

export function obstacleOf(played: PlayedStep): Obstacle {
  const refused = refusedInputsOf(played);
  const { failures } = played.outcome;
  const failure =
    failures.find((it) => variablesBehind(it, played.version).some((name) => refused.includes(name))) ?? failures[0];
  const { summary = "The apply did not finish", detail = "", range } = failure?.diagnostic ?? {};
  const supply = failure ? variablesBehind(failure, played.version) : [];
  const secrets = secretsIn([played]);
  const { file = null, line = null } = range ? locationOf(range) : {};
  const version = played.version.name === "previous" ? " (in the old version)" : "";
  return {
    summary: secrets.conceal(summary) + version,
    detail: secrets.conceal(detail),
    file,
    line,
    supply,
    ...(refused.length > 0 && { refused }),
  };
}
