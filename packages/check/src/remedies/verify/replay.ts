import { withoutKeys } from "@tfsim/core/flow/site.js";
import { lineOf } from "../../findings/location.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import type { Player } from "../../search/player.js";
import type { Counterexample } from "../../search/shrink.js";
import type { Trial } from "../../search/trial.js";

/** Tells a breach again in an edited module, where its key has moved with the text. */
export function signatureOf({ property, failure, address = "", range }: Breach): string {
  if (!failure) return `${property} ${withoutKeys(address)}`;
  const what = failure.refusal?.kind ?? (range && lineOf(range).text.replace(/\s+/g, ""));
  return `${failure.diagnostic.code} ${withoutKeys(address)} ${what}`;
}

const evidenceIn = ({ history, last, breaches }: Trial): Evidence[] =>
  breaches.flatMap((breach) => (breach.severity === "note" ? [] : { breach, history, last: last as PlayedStep }));

export interface Replay {
  /** Of all its steps. */
  readonly evidence: readonly Evidence[];
  /** The step at which it ended. */
  readonly last: PlayedStep | undefined;
}

export function replayed(player: Player, { moves, fromEmpty }: Omit<Counterexample, "key">): Replay {
  const trials = [...player.play(moves, fromEmpty)];
  return { evidence: trials.flatMap(evidenceIn), last: trials.at(-1)?.last };
}
