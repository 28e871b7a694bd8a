import { object } from "@tfsim/core/values/build.js";
import { NULL } from "@tfsim/core/values/value.js";
import { Secrets } from "@tfsim/events/replay/secrets.js";
import type { Outcome } from "../engine/outcome.js";
import type { Remark } from "./results.js";

/** What is sensitive in a run's variables and state, which a provider may have copied to where it has no mark. */
export function secretsOf({ reached, world: { state } }: Outcome): Secrets {
  const secrets = new Secrets();
  const variables = Array.from(
    reached?.node.variables ?? [],
    ([name, { slot }]) => [name, reached?.values[slot] ?? NULL] as const,
  );
  secrets.add({ type: "step-started", action: "plan", inputs: object(variables) });
  for (const resource of state.resources.values()) secrets.add({ type: "resource-refreshed", resource });
  for (const data of state.data.values()) secrets.add({ type: "data-read", data });
  return secrets;
}

export function withoutSecrets(remark: Remark, outcome: Outcome): Remark {
  if (!remark.culprits) return remark;
  const secrets = secretsOf(outcome);
  return { ...remark, culprits: remark.culprits.map(({ range, value }) => ({ range, value: secrets.hide(value) })) };
}
