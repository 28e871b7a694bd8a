import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { property as noNeedlessReplacement } from "../../properties/built-in/no-needless-replacement.js";
import { about } from "../../properties/property.js";
import type { Setup } from "../../search/setup.js";
import { rollsBack } from "../properties/rehearsed.js";
import type { MovedBlock } from "../result.js";
import type { Risk, Risks } from "../risks.js";
import { movesFor, type VerifiedMove } from "./verified.js";

function needlessReplacement({ from, to }: MovedBlock, played: PlayedStep): Breach {
  return {
    ...about(noNeedlessReplacement, played, to),
    key: `${noNeedlessReplacement.name} ${withoutKeys(from)} ${withoutKeys(to)}`,
    property: noNeedlessReplacement.name,
    severity: "error",
    summary: `The change deletes ${withoutKeys(from)} and creates the same again`,
    detail: `${from} is deleted, and ${to} is created with identical settings.`,
  };
}

function isMendedBy(moves: readonly MovedBlock[]): (risk: Risk) => boolean {
  const moved = new Set(moves.flatMap(({ from, to }) => [from, to]));
  return ({ addresses }) => addresses.size > 0 && [...addresses].every((address) => moved.has(address));
}

/** Reports each needless replacement once, and points all that a move would mend to it. */
export function addMoves(risks: Risks, moves: readonly VerifiedMove[], history: readonly PlayedStep[]): void {
  const isMended = isMendedBy(moves);
  for (const risk of risks.all)
    if (risk.breach.property === noNeedlessReplacement.name && isMended(risk)) risks.drop(risk);
  const needless = moves.filter(({ isIdentical }) => isIdentical);
  risks.add(
    needless.map((move) => needlessReplacement(move, history.at(-1) as PlayedStep)),
    history,
  );
  for (const risk of risks.all.filter(isMended)) {
    const { from, to } = moves.find((move) => [move.from, move.to].some((it) => risk.addresses.has(it))) as MovedBlock;
    risk.advice = `Add a moved block from ${from} to ${to}. tfsim rehearse --write-moved FILE writes all that it takes.`;
  }
}

/** The moves that make going back safe, and each finding about going back that they mend points to them. */
export function movesBack(risks: Risks, revert: PlayedStep, setup: Setup): MovedBlock[] {
  const failing = risks.all.filter(({ breach }) => breach.property === rollsBack.name);
  const moves = failing.length > 0 ? movesFor(revert, setup) : [];
  for (const risk of failing.filter(isMendedBy(moves))) {
    const { from, to } = moves.find((move) => [move.from, move.to].includes(risk.breach.address ?? "")) as MovedBlock;
    const more = moves.length > 1 ? `, and the rest of the ${moves.length} that rollback.moved lists in --json` : "";
    risk.advice = `A plain revert has no moved block that leads back. Add one from ${from} to ${to}${more}.`;
  }
  return moves.map(({ from, to }) => ({ from, to }));
}

export const movedBlock = ({ from, to }: MovedBlock): string => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
