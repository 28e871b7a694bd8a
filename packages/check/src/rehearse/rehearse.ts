import { InputError } from "@tfsim/core/diagnostics.js";
import { changeResult } from "@tfsim/events/step-results.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { settle } from "../accept/settle.js";
import { guessedUpdatesIn } from "../blame/guesses.js";
import { secretsIn } from "../findings/secrets.js";
import { remarksOnVersions } from "../search/concessions.js";
import { rehearseChange, rehearseRevert } from "./change.js";
import { rehearseCrashes, type WORK } from "./crashes/crashes.js";
import { findingsOf, scenarioOf } from "./findings.js";
import { leftoversOf } from "./leftovers.js";
import { addMoves, movedBlock, movesBack } from "./moves/moves.js";
import { movesFor } from "./moves/verified.js";
import { applySucceeds } from "./properties/apply-succeeds.js";
import { rollsBack } from "./properties/rehearsed.js";
import { replacementsIn } from "./replacements.js";
import type { Rehearsal } from "./result.js";
import { Risks } from "./risks.js";
import { type StartOptions, startOf } from "./start/start.js";
import { changesOf, lastOf, succeeded } from "./steps.js";

export interface RehearseOptions extends StartOptions {
  /** @internal Lets a test reach with a small change what only a large one would. */
  readonly work?: Partial<typeof WORK>;
}

/**
 * Rehearses one change with its inputs as they are given: in many orders, from every crash point, and back again.
 * Findings are returned, never thrown. A module that does not load, or no `plan`, `state` or `from`, is an `InputError`.
 */
export function rehearse(module: string | Configuration, options: RehearseOptions): Rehearsal {
  if (!Number.isSafeInteger(options.seed ?? 0) || (options.seed ?? 0) < 0) {
    throw new InputError("seed must be a whole number of at least 0");
  }
  const start = startOf(module, options);
  const risks = new Risks();
  const applied = rehearseChange(risks, start);
  const change = lastOf(applied);
  const moves = movesFor(change, start.setup);
  addMoves(risks, moves, applied.history);
  const reverted = start.revert && rehearseRevert(risks, applied, start.revert);
  const rollback = reverted && {
    ok: !risks.breaks(rollsBack),
    changes: changesOf(reverted).map(changeResult),
    moved: movesBack(risks, lastOf(reverted), start.setup),
  };
  const crashPoints = succeeded(applied)
    ? rehearseCrashes(risks, start, applied, reverted, options.work)
    : { tried: 0, stuck: 0, untracked: 0 };

  const { history } = reverted ?? applied;
  const failing = risks.all.filter(({ breach }) => breach.failure).flatMap((risk) => risk.history);
  const secrets = secretsIn([...new Set([...history, ...failing])]);
  const { current } = start.setup.versions;
  const remarks = remarksOnVersions(start.setup.versions, [change.inputs]);
  const leftovers = leftoversOf(start, change);
  const account = {
    changes: changesOf(applied).map(changeResult),
    replacements: replacementsIn(change),
    moved: moves.map(({ from, to }) => ({ from, to })),
    ...(rollback && { rollback }),
    ...(leftovers && { leftovers }),
    assumes: guessedUpdatesIn(change),
    ...(remarks.length > 0 && { remarks }),
  };
  return {
    applies: !risks.breaks(applySucceeds),
    ...secrets.concealAll(account, ["action", "reason", "code"]),
    ...settle(findingsOf(risks.all, start, secrets), current.configuration, []),
    crashPoints,
    scenario: scenarioOf(start, history, reverted ? "The change, and going back" : "The change"),
    movedBlocks: moves.map(movedBlock),
    warnings: current.configuration.warnings,
  };
}
