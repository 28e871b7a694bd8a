import type { Obstacle } from "../findings/finding.js";
import { locationOf } from "../findings/location.js";
import { secretsIn } from "../findings/secrets.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { variablesBehind } from "./repair.js";

export function obstacleOf(played: PlayedStep): Obstacle {
  const [failure] = played.outcome.failures;
  const { summary = "The apply did not finish", detail = "", range } = failure?.diagnostic ?? {};
  const declared = failure ? variablesBehind(failure, played.version) : [];
  const secrets = secretsIn([played]);
  const { file = null, line = null } = range ? locationOf(range) : {};
  const supply = declared.length > 0 ? declared : played.version.starts.invented;
  const version = played.version.name === "previous" ? " (in the old version)" : "";
  return { summary: secrets.conceal(summary) + version, detail: secrets.conceal(detail), file, line, supply };
}
