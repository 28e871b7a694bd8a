import { type Address, parseAddress } from "@tfsim/core/addresses.js";
import type { Moved } from "@tfsim/core/config/module.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { buildGraph } from "@tfsim/sim/engine/graph/graph.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { varsOf } from "../../lifecycle/version.js";
import type { Setup } from "../../search/setup.js";
import type { MovedBlock } from "../result.js";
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
export function movesFor(played: PlayedStep, { versions, seed }: Pick<Setup, "versions" | "seed">): VerifiedMove[] {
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
