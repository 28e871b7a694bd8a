import { type Address, parseAddress } from "@tfsim/core/addresses.js";
import type { Moved } from "@tfsim/core/config/module.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { buildGraph } from "@tfsim/sim/engine/graph/graph.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { varsOf } from "../../lifecycle/version.js";
import { property as noNeedlessReplacement } from "../../properties/built-in/no-needless-replacement.js";
import { about } from "../../properties/property.js";
import type { Setup } from "../../search/setup.js";
import { rollsBack } from "../properties/rehearsed.js";
import type { MovedBlock } from "../result.js";
import type { Risk, Risks } from "../risks.js";
import { type Pair, Pairing } from "./pairs.js";

export interface VerifiedMove extends MovedBlock {
  /** Once it is moved, the plan leaves it alone. */
  readonly isIdentical: boolean;
}

/** A round settles one level of instances that refer to each other. */
const MOST_ROUNDS = 20;

/** The plan of the change with these blocks in its root module. Nothing if it fails. */
function planWith(
  moves: readonly MovedBlock[],
  played: PlayedStep,
  seed: number,
): readonly ChangePlanned[] | undefined {
  const { version, inputs, outcome } = played;
  const configuration = version.configurationFor(inputs);
  const added = moves.flatMap(({ from, to }): Moved[] => {
    const range = version.flow.sites.declarationOf(to)?.resource.range;
    return range ? [{ from: parseAddress(from) as Address, to: parseAddress(to) as Address, range }] : [];
  });
  const module = { ...configuration.module, moved: [...configuration.module.moved, ...added] };
  const graph = buildGraph(module, configuration.providers, [], configuration.rules.rootIsCalled);
  if (!graph) return undefined;
  const engine = new Engine({ world: outcome.before, seed, ignoresPreventDestroy: true });
  return engine.step({ ...configuration, graph }, { do: "plan", vars: varsOf(version, inputs) }).plan?.changes;
}

const nameOf = ({ from, to }: MovedBlock): string => `${from} ${to}`;

/** The `moved` blocks that spare the instances which this apply deletes and makes again elsewhere. */
export function movesFor(played: PlayedStep, { versions, seed }: Setup): VerifiedMove[] {
  const pairing = new Pairing(
    played.version,
    played.version === versions.current ? versions.previous : versions.current,
  );
  const ruledOut = new Set<string>();
  let verified: VerifiedMove[] = [];
  let pairs: Pair[] = [];
  const { plan, failures } = played.outcome;
  const isPrevented = failures.some(({ cause }) => cause === "prevent-destroy");
  let changes = (isPrevented ? planWith([], played, seed) : plan?.changes) ?? [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const more = pairing.pairsIn(changes, (pair) => ruledOut.has(nameOf(pair)));
    let proposed = [...pairs, ...more];
    if (more.length === 0) {
      const actions = new Map(changes.flatMap(({ address, action }) => (action === "move" ? [] : [[address, action]])));
      proposed = pairs.filter(({ to, isClose }) => !actions.has(to) || (actions.get(to) === "update" && isClose));
      if (proposed.length === pairs.length) {
        verified = pairs.map(({ from, to }) => ({ from, to, isIdentical: !actions.has(to) }));
        break;
      }
    }
    const planned = planWith(proposed, played, seed);
    for (const pair of planned ? pairs.filter((it) => !proposed.includes(it)) : more) ruledOut.add(nameOf(pair));
    if (planned) [pairs, changes] = [proposed, planned];
  }
  return verified.sort((a, b) => a.from.localeCompare(b.from, "en", { numeric: true }));
}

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
  for (const risk of risks.all.filter(isMended)) risk.advice = "Add the moved blocks, which --write-moved writes.";
}

/** The moves that make going back safe, and each finding about going back that they mend points to them. */
export function movesBack(risks: Risks, revert: PlayedStep, setup: Setup): MovedBlock[] {
  const failing = risks.all.filter(({ breach }) => breach.property === rollsBack.name);
  const moves = failing.length > 0 ? movesFor(revert, setup) : [];
  for (const risk of failing.filter(isMendedBy(moves))) {
    const { from, to } = moves.find((move) => [move.from, move.to].includes(risk.breach.address ?? "")) as MovedBlock;
    const more = moves.length > 1 ? `, and the ${moves.length - 1} others that rollback.moved lists in --json` : "";
    risk.advice = `A plain revert has no moved block that leads back. Add one from ${from} to ${to}${more}.`;
  }
  return moves.map(({ from, to }) => ({ from, to }));
}

export const movedBlock = ({ from, to }: MovedBlock): string => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
