import { createHash } from "node:crypto";
import { parseAddress } from "@tfsim/core/addresses.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import { guessesBehind } from "../blame/guesses.js";
import type { Explanation, Finding, FindingScenario } from "../findings/finding.js";
import { historyOf } from "../findings/history.js";
import { locationOf } from "../findings/location.js";
import { excerptOf, faultNote } from "../findings/narrate.js";
import { withoutSecrets } from "../findings/secrets.js";
import { spotAt } from "../findings/spots.js";
import { gravityOf } from "../lifecycle/breach.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { isSupply } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { circumstancesOfLifecycle, scenarioSteps } from "../lifecycle/scenario-steps.js";
import { completedBy } from "./crashes/points.js";
import { keepsData } from "./properties/keeps-data.js";
import { REHEARSED } from "./properties/rehearsed.js";
import { staysAvailable } from "./properties/stays-available.js";
import type { Risk } from "./risks.js";
import type { Start } from "./start/start.js";

type Unnamed = Omit<Finding, "name">;

const MOST_NAMED = 5;

export function scenarioOf(
  { setup, origin }: Start,
  history: readonly PlayedStep[],
  description: string,
): FindingScenario {
  const circumstances = circumstancesOfLifecycle(history);
  return { description, seed: setup.seed, ...origin, ...circumstances, steps: scenarioSteps(history) };
}

function notesOf({ move: { step }, version, outcome }: PlayedStep, earlier: readonly PlayedStep[]): string[] {
  if (step.do !== "apply") return [];
  const last = outcome.events.findLast(({ event }) => completedBy(event))?.event;
  const faults = (step.faults ?? []).map(faultNote);
  return [
    version.name === "previous" ? "the old version" : earlier.length > 0 ? "again" : "the change",
    ...(step.schedule ? ["in one of the orders that Terraform may take"] : []),
    ...faults.slice(0, MOST_NAMED),
    ...(last && outcome.interrupted
      ? [`interrupted once ${completedBy(last)} is ${last.type.replace("resource-", "")}`]
      : []),
  ];
}

/** The inputs are the user's own, and how the starting point came about is no news either. */
function stepsOf({ trial }: Start, history: readonly PlayedStep[]): Explanation["steps"] {
  const own = history.slice(trial.history.length).filter(({ move }) => !isSupply(move));
  return own.map((played, at) => ({ action: played.move.step.do, notes: notesOf(played, own.slice(0, at)) }));
}

/**
 * What a baseline stores, so it can never change. It shares no value with those of `check`, where the same failure may
 * take a `-replace` that nobody means to run. It names the instances and what replaces them, so it accepts no other change.
 */
function fingerprintOf({ breach, addresses, history, crashPoints }: Risk): string {
  const { property, severity, failure, range } = breach;
  const forcing = history
    .at(-1)
    ?.outcome.plan?.changes.flatMap(({ address, reason, attributes = [] }) =>
      reason && address === breach.address ? [reason, ...attributes] : [],
    );
  const subjects = crashPoints > 0 ? [withoutKeys(breach.address ?? "")] : [...addresses].sort();
  const what = failure
    ? [failure.diagnostic.code, failure.refusal?.paths, !failure.refusal && range && textOf(range)]
    : [];
  const parts = JSON.stringify(["rehearsal", property, severity, crashPoints > 0, subjects, forcing, what]);
  return createHash("sha256").update(parts).digest("hex").slice(0, 16);
}

function circumstancesOfRisk({ breach, addresses, conditions, crashPoints }: Risk): string[] {
  const others = [...addresses].filter((address) => address !== breach.address);
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  return [
    ...(others.length > 0 ? [`The same goes for ${others.slice(0, MOST_NAMED).join(", ")}${more}.`] : []),
    ...conditions,
    ...(crashPoints > 1 ? [`${crashPoints} crash points lead here.`] : []),
  ];
}

function findingOf(risk: Risk, start: Start, secrets: Secrets): Unnamed {
  const { breach, history, recovery } = risk;
  const { property, failure, range } = breach;
  const evidence: Evidence = { breach, history, last: history.at(-1) as PlayedStep };
  // That an object is deleted does not hang on how well its type is known.
  const isPlain = property === keepsData.name || property === staysAvailable.name;
  const assumes = secrets.concealAll(isPlain ? (breach.assumes ?? []) : guessesBehind(evidence));
  const summary = secrets.conceal(breach.summary);
  const scenario = scenarioOf(start, history, `${property}: ${summary}`);
  const steps = secrets.concealAll(stepsOf(start, history), ["action"]);
  const isNote = breach.severity === "note";
  return {
    property,
    severity: assumes.length > 0 && breach.severity === "error" ? "warning" : breach.severity,
    ...(failure && { code: failure.diagnostic.code }),
    summary,
    detail: secrets.conceal(breach.detail ?? ""),
    ...(range ? locationOf(range) : { file: null, line: null }),
    also: [],
    assumes,
    needsLifecycle: true,
    fingerprint: fingerprintOf(risk),
    alsoFingerprints: [],
    spots: [{ ...spotAt(range, breach.address, () => fingerprintOf(risk)), folder: "." }],
    scenario,
    shownScenario: withoutSecrets(scenario, history, secrets),
    ...(recovery && { recovery: secrets.concealAll(recovery, ["do"]) }),
    explanation: {
      steps,
      ...(failure && { fails: true }),
      shrunkFrom: steps.length,
      address: secrets.concealAll(breach.address),
      excerpt: excerptOf(evidence, secrets),
      causes: secrets.concealAll([...(isNote ? [] : historyOf(evidence)), ...circumstancesOfRisk(risk)]),
      advice: secrets.concealAll(risk.advice ?? REHEARSED.find(({ name }) => name === property)?.advice?.(evidence)),
    },
  };
}

/** One warning on many blocks of one type is told in full once. Each error, and each loss of data, stands alone. */
function kindOf({ breach: { property, severity, failure, address } }: Risk): string | undefined {
  const type = parseAddress(address ?? "")?.resource?.type;
  const isRoutine = severity === "warning" && (failure !== undefined || property === staysAvailable.name);
  return isRoutine && type ? [property, failure?.diagnostic.code, type].join(" ") : undefined;
}

/** The gravest first. */
export function findingsOf(risks: readonly Risk[], start: Start, secrets: Secrets): Finding[] {
  const gravity = ({ severity, property }: Unnamed): number =>
    gravityOf({ severity }) * REHEARSED.length + REHEARSED.findIndex(({ name }) => name === property);
  const inOrder = (a: Unnamed, b: Unnamed): number =>
    gravity(a) - gravity(b) || (a.file ?? "").localeCompare(b.file ?? "", "en") || (a.line ?? 0) - (b.line ?? 0);
  const counts = new Map<string, number>();
  const firstOfKind = new Map<string | undefined, string>();
  return risks
    .map((risk) => ({ finding: findingOf(risk, start, secrets), kind: kindOf(risk) }))
    .sort((a, b) => inOrder(a.finding, b.finding))
    .map(({ finding, kind }) => {
      const number = (counts.get(finding.property) ?? 0) + 1;
      counts.set(finding.property, number);
      const [name, like] = [`${finding.property}-${number}`, firstOfKind.get(kind)];
      if (kind && !like) firstOfKind.set(kind, name);
      return { name, ...finding, ...(like && { like }) };
    });
}
