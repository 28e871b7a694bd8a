import { type Failure, isDeclining } from "@tfsim/sim/engine/outcome.js";
import { behindStandIns } from "../blame/stand-ins.js";
import type { Obstacle } from "../findings/finding.js";
import { locationOf } from "../findings/location.js";
import { secretsIn } from "../findings/secrets.js";
import { variablesBehind } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { complaintOf } from "../properties/step-failure.js";

export interface MetObstacle extends Obstacle {
  /** Present when it rests on guessed outputs of modules that are not installed. */
  readonly assumes?: readonly string[];
}

function standInsBehind(failure: Failure, last: PlayedStep): string[] {
  const breach = { property: "apply-succeeds", severity: "error", ...complaintOf(failure) } as const;
  return behindStandIns({ breach, history: [last], last }, () => new Set());
}

/** The variables whose values the user passed, and that the module declines whatever else is passed with them. */
export function refusedInputsOf({ outcome, version }: PlayedStep): string[] {
  const { given, invented } = version.starts;
  const refused = outcome.failures.filter(isDeclining).flatMap((failure) => {
    const behind = variablesBehind(failure, version);
    return behind.some((name) => invented.includes(name)) ? [] : behind.filter((name) => Object.hasOwn(given, name));
  });
  return [...new Set(refused)];
}

export function obstacleOf(played: PlayedStep): MetObstacle {
  const refused = refusedInputsOf(played);
  const { failures } = played.outcome;
  const failure =
    failures.find((it) => variablesBehind(it, played.version).some((name) => refused.includes(name))) ?? failures[0];
  const { summary = "The apply did not finish", detail = "", range } = failure?.diagnostic ?? {};
  const assumes = failure && refused.length === 0 ? standInsBehind(failure, played) : [];
  const supply = failure && assumes.length === 0 ? variablesBehind(failure, played.version) : [];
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
    ...(assumes.length > 0 && { assumes }),
  };
}
