import { Secrets } from "@tfsim/events/replay/secrets.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { Remark } from "./results.js";

/** What is sensitive in a run's variables and state, which a provider may have copied to where it has no mark. */
export function secretsOf({ scope, world: { state } }: Outcome): Secrets {
  const secrets = new Secrets();
  for (const value of scope?.variableValues() ?? []) secrets.addValue(value);
  for (const { value } of [...state.resources.values(), ...state.data.values()]) secrets.addValue(value);
  return secrets;
}

export function withoutSecrets(remark: Remark, outcome: Outcome): Remark {
  if (!remark.culprits) return remark;
  const secrets = secretsOf(outcome);
  return { ...remark, culprits: remark.culprits.map(({ range, value }) => ({ range, value: secrets.hide(value) })) };
}
