import type { Blame } from "../blame/blame.js";
import type { Breach } from "../lifecycle/breach.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { isSupply, type Lifecycle } from "../lifecycle/move.js";
import { movesIn, type PlayedStep } from "../lifecycle/played-step.js";
import { circumstancesOfLifecycle, scenarioSteps } from "../lifecycle/scenario-steps.js";
import type { Property } from "../properties/property.js";
import { type Cause, causeOf, isSameCause } from "./cause.js";
import type { Finding } from "./finding.js";
import { fingerprintOf, spotOf } from "./fingerprint.js";
import { historyOf } from "./history.js";
import { locationOf } from "./location.js";
import { excerptOf, stepsOf } from "./narrate.js";
import { secretsIn, withoutSecrets } from "./secrets.js";

export interface UnnamedFinding extends Omit<Finding, "name"> {
  readonly cause: Cause;
  /** As in `Blame`. */
  readonly rule?: string | undefined;
}

/** A shrunk lifecycle, with all that its last step breaks. */
export interface Witness {
  readonly history: readonly PlayedStep[];
  readonly breaches: readonly Breach[];
  readonly blame: Blame;
  /** It is one command, from an empty state. */
  readonly isFirstPlan: boolean;
}

export interface SearchFacts {
  readonly seed: number;
  /** The state file that the lifecycle starts from. */
  readonly state: string | undefined;
  readonly properties: readonly Property[];
  /** The lifecycle before it was shrunk. */
  readonly foundIn: Lifecycle;
}

/** The breaches of the last step that have the cause of this one, in the order written. */
function withSameCause(found: Breach, { history, breaches }: Witness): [Evidence, ...Evidence[]] {
  const evidenceOf = (breach: Breach): Evidence => ({ breach, history, last: history.at(-1) as PlayedStep });
  const cause = causeOf(evidenceOf(found));
  const inOneFile = breaches.filter(({ range }) => range?.file.name === found.range?.file.name);
  const alike = inOneFile.filter((other) => isSameCause(cause, causeOf(evidenceOf(other))));
  const distinct = new Map([...alike, found].map((other) => [other.key, other]));
  const start = ({ range }: Breach): number => range?.start ?? 0;
  const ordered = [...distinct.values()].sort((a, b) => start(a) - start(b) || (a.key < b.key ? -1 : 1));
  return ordered.map(evidenceOf) as [Evidence, ...Evidence[]];
}

export function explain(
  found: Breach,
  witness: Witness,
  { seed, state, properties, foundIn }: SearchFacts,
): UnnamedFinding {
  const { history, blame, isFirstPlan } = witness;
  const [evidence, ...others] = withSameCause(found, witness);
  const { breach } = evidence;
  const secrets = secretsIn(history);
  const unguarded = secrets.concealAll(blame.unguarded);
  const assumes = secrets.concealAll([
    ...blame.assumes,
    ...(unguarded ? [`that callers may not know to ${unguarded}`] : []),
  ]);
  const { file = null, line = null } = breach.range ? locationOf(breach.range) : {};
  const summary = secrets.conceal(breach.summary);
  const scenario = {
    description: `${breach.property}: ${summary}`,
    seed,
    ...(state !== undefined && { state }),
    ...circumstancesOfLifecycle(history),
    steps: scenarioSteps(history),
  };
  return {
    property: breach.property,
    severity: blame.isFarFetched
      ? "note"
      : assumes.length > 0 && breach.severity === "error"
        ? "warning"
        : breach.severity,
    ...(breach.failure && { code: breach.failure.diagnostic.code }),
    summary,
    detail: secrets.conceal(breach.detail ?? ""),
    file,
    line,
    also: [
      ...others.flatMap(({ breach: { range } }) => (range ? locationOf(range) : [])),
      ...[...evidence.last.version.space.variables.values()]
        .filter(({ name }) => blame.declarations?.includes(name))
        .map(({ range, name }) => ({ ...locationOf(range), declares: `var.${name}` })),
    ],
    assumes,
    ...(unguarded && { unguarded }),
    needsLifecycle: !isFirstPlan,
    key: breach.key,
    ...(blame.rule && { rule: blame.rule }),
    cause: [evidence, ...others].flatMap(causeOf),
    fingerprint: fingerprintOf(evidence),
    alsoFingerprints: others.map((other) => fingerprintOf(other)),
    spots: [evidence, ...others].map(spotOf),
    moves: movesIn(history),
    scenario,
    shownScenario: withoutSecrets(scenario, history, secrets),
    explanation: {
      steps: secrets.concealAll(stepsOf(evidence), ["action"]),
      ...(breach.failure && { fails: true }),
      shrunkFrom: foundIn.length + history.filter(({ move }) => isSupply(move)).length,
      address: secrets.concealAll(breach.address),
      excerpt: excerptOf(evidence, secrets),
      causes: secrets.concealAll(historyOf(evidence)),
      advice: unguarded
        ? `Refuse these inputs in a validation that tells callers to ${unguarded}.`
        : secrets.concealAll(properties.find(({ name }) => name === breach.property)?.advice?.(evidence)),
    },
  };
}
