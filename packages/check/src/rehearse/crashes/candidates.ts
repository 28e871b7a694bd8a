import { parseAddress } from "@tfsim/core/addresses.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { RecoveryStep } from "../../findings/finding.js";
import type { Trial } from "../../search/trial.js";
import { realFailures } from "../properties/apply-succeeds.js";
import { changesOf, lastOf, next } from "../steps.js";
import { importing, objectsAt, realIdOf, removing } from "./state-commands.js";

/** Something that a stuck user might try before the next plain apply. */
export interface Attempt {
  readonly steps: readonly RecoveryStep[];
  play(trial: Trial): Trial;
}

function command(step: Extract<RecoveryStep, { do: "apply" | "destroy" }>): Attempt {
  return { steps: [step], play: (trial) => next(trial, step) };
}

/** The state gets the object at this address, and forgets it where it was. */
function adoption(stuck: Trial, blocker: TrackedObject, address: string): Attempt {
  const { state } = stuck.world;
  const cleared = [...new Set([blocker.address, address])].filter((it) => objectsAt(state, it).length > 0);
  return {
    steps: [
      ...cleared.map((it) => ({ do: "state rm", address: it }) as const),
      { do: "import", address, id: realIdOf(blocker, stuck.history) },
    ],
    play: (trial) => trial.edited([...cleared.flatMap((it) => removing(state, it)), ...importing(blocker, address)]),
  };
}

/** Keeps what failed creates have left. Nothing if none of it is tainted. */
export function untainting({ world }: Trial, addresses: readonly string[]): Attempt[] {
  const tainted = addresses
    .flatMap((address) => world.state.resources.get(address) ?? [])
    .filter(({ status }) => status === "tainted");
  return together(
    tainted.map((tracked) => ({
      steps: [{ do: "untaint", address: tracked.address }],
      play: (trial) => trial.edited([{ type: "resource-refreshed", resource: { ...tracked, status: "ready" } }]),
    })),
  );
}

/** Each attempt mends every failure of the last step in one way, since the instances of a block mostly fail alike. */
export function attemptsAfter(stuck: Trial): Attempt[] {
  const { state } = stuck.world;
  const failures = realFailures(lastOf(stuck)).flatMap(({ address, refusal }) =>
    refusal && address !== undefined && parseAddress(address)?.resource?.mode === "managed" ? { address, refusal } : [],
  );
  const tracked = new Map([...state.resources.values(), ...state.deposed.values()].map((it) => [it.object, it]));
  const blockersOf = ({ refusal }: (typeof failures)[number]): TrackedObject[] =>
    refusal.blockers.flatMap((object) => tracked.get(object) ?? []);
  const distinct = (addresses: readonly string[]): string[] => [...new Set(addresses)].sort();
  const unsettled = lastOf(stuck).move.step.do === "plan" ? changesOf(stuck) : [];
  const failed = distinct([...failures, ...unsettled].map(({ address }) => address));
  // No command should get past a safeguard, unless all that it guards against is the replacement of a tainted object.
  if (failures.some(({ refusal }) => refusal.guard !== undefined)) return untainting(stuck, failed);
  const blocking = distinct(failures.flatMap(blockersOf).map(({ address }) => address));
  const commands = [blocking, failed].flatMap((addresses) =>
    addresses.length === 0
      ? []
      : [
          command({ do: "apply", target: addresses }),
          command({ do: "apply", replace: addresses }),
          command({ do: "destroy", target: addresses }),
        ],
  );
  const adoptions = failures.flatMap((failure) => {
    const [blocker] = failure.refusal.kind === "exists" ? blockersOf(failure) : [];
    return blocker && !blocker.stateOnly ? adoption(stuck, blocker, failure.address) : [];
  });
  const held = failed.filter((address) => objectsAt(state, address).length > 0);
  const forgetting = held.map(
    (address): Attempt => ({
      steps: [{ do: "state rm", address }],
      play: (trial) => trial.edited(removing(state, address)),
    }),
  );
  const all = [...commands, ...untainting(stuck, failed), ...[adoptions, forgetting].flatMap(together)];
  return [...new Map(all.map((attempt) => [JSON.stringify(attempt.steps), attempt])).values()];
}

function together(attempts: readonly Attempt[]): Attempt[] {
  const play = (trial: Trial): Trial => attempts.reduce((so, attempt) => attempt.play(so), trial);
  return attempts.length === 0 ? [] : [{ steps: attempts.flatMap(({ steps }) => steps), play }];
}
