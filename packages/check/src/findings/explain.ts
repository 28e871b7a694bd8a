import { createHash } from "node:crypto";
import { textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Step } from "@tfsim/sim/engine/step.js";
import { assumptionsOf } from "../blame/assumptions.js";
import type { Evidence } from "../blame/evidence.js";
import { sameData } from "../inputs/data.js";
import { type Played, withDefaults } from "../lifecycle/trial.js";
import type { Violation } from "../properties/property.js";
import { locationOf } from "../search/coverage.js";
import { variablesBehind } from "../search/repair.js";
import type { Counterexample, Shrunk } from "../search/shrink.js";
import { adviceFor } from "./advice.js";
import { causesOf } from "./causes.js";
import type { Finding, Obstacle } from "./finding.js";
import { excerptOf, stepsOf } from "./narrate.js";
import { rootsOf } from "./roots.js";
import { concealer } from "./secrets.js";

export interface UnnamedFinding extends Omit<Finding, "name"> {
  /** See `rootsOf`. */
  readonly roots: readonly string[];
}

/** Lifecycles as a scenario holds them: the module and the variables are written only where they change. */
export function scenarioSteps(history: readonly Pick<Played, "move" | "version" | "inputs">[]): Step[] {
  let [module, vars]: [string | undefined, unknown] = [undefined, {}];
  return history.map(({ move: { step }, version, inputs }) => {
    const now = {
      module: version.configuration.files.root,
      vars: step.do === "drift" ? vars : withDefaults(version, inputs),
    };
    const sticky = {
      module: now.module === module ? undefined : now.module,
      vars: sameData(now.vars, vars) ? undefined : now.vars,
    };
    ({ module, vars } = now);
    const entries = Object.entries({ do: step.do, ...sticky, ...(step as object) });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Step;
  });
}

/** The same error about the same value, as when several lines index one resource that is not there. */
function subjectOf({ failure, summary, range }: Violation): string | undefined {
  const culprit = failure?.diagnostic.culprits?.[0];
  const name = culprit && textOf(culprit.range).replace(/\[[\s\S]*/, "");
  return name && /^[\w-]+(\.[\w-]+)+$/.test(name) ? [summary, range?.file.name, name].join(" ") : undefined;
}

/** The failures of one step that are one finding, in the order written. */
function siblingsOf(violation: Violation, all: readonly Violation[]): Violation[] {
  const lineOf = ({ failure, range }: Violation): string | undefined =>
    failure && range && JSON.stringify(locationOf(range));
  const shares = (other: Violation, part: (violation: Violation) => string | undefined): boolean =>
    part(other) !== undefined && part(other) === part(violation);
  const alike = all.filter((other) => shares(other, subjectOf) || shares(other, lineOf));
  const distinct = new Map([...alike, violation].map((other) => [other.cause, other]));
  const start = ({ range }: Violation): number => range?.start ?? 0;
  return [...distinct.values()].sort((a, b) => start(a) - start(b) || (a.cause < b.cause ? -1 : 1));
}

/**
 * Made of the text at fault, never of line numbers, inputs or the command that met it. So one mistake pasted into
 * several blocks is one finding, as are two blocks that collide whichever comes first.
 */
function fingerprintOf({ violation, last }: Evidence, line: string): string {
  const { failure, property, summary, address = "", range, cause, severity } = violation;
  const { resources } = last.outcome.before.state;
  const blockers = failure?.refusal?.kind === "exists" ? failure.refusal.blockers : [];
  const rivals = [...resources.values()].filter(({ object }) => blockers.includes(object)).map((it) => it.address);
  const blocks = [address, ...rivals].map((other) => withoutKeys(other).replace(/^(?:module\.[^.]+\.)*/, ""));
  let parts = [range?.file.name, property, severity, blocks[0]];
  if (failure?.refusal) parts = [range?.file.name, summary, ...new Set(blocks.sort())];
  else if (failure) parts = [range?.file.name, summary, line, range && textOf(range)];
  else if (severity === "note" || !range) parts = [cause];
  return createHash("sha256").update(parts.join("\0").replace(/\s+/g, "")).digest("hex").slice(0, 16);
}

export function explain({ trial, violation: found }: Shrunk, original: Counterexample, state?: string): UnnamedFinding {
  const { history, subject } = trial;
  const [violation = found, ...siblings] = siblingsOf(found, trial.violations);
  const evidence: Evidence = { violation, history, last: trial.last as Played };
  const conceal = concealer(history);
  const assumes = assumptionsOf(evidence);
  const excerpt = excerptOf(evidence, conceal);
  const { file = null, line = null } = violation.range ? locationOf(violation.range) : {};
  const summary = conceal(violation.summary);
  const supplied = history.filter(({ move: { step } }) => step.do === "drift" && step.create).length;
  return {
    property: violation.property,
    severity: assumes.length > 0 && violation.severity === "error" ? "warning" : violation.severity,
    summary,
    detail: conceal(violation.detail ?? ""),
    file,
    line,
    also: siblings.flatMap(({ range }) => (range ? locationOf(range) : [])).filter((other) => other.line !== line),
    assumes,
    roots: rootsOf(evidence),
    fingerprint: fingerprintOf(evidence, excerpt?.text ?? ""),
    scenario: {
      description: `${violation.property}: ${summary}`,
      seed: subject.seed,
      ...(state !== undefined && !original.fromEmpty && { state }),
      steps: scenarioSteps(history),
    },
    explanation: {
      steps: stepsOf(evidence).map(({ action, notes }) => ({ action, notes: notes.map(conceal) })),
      shrunkFrom: original.moves.length + supplied,
      excerpt,
      causes: causesOf(evidence).map(conceal),
      advice: adviceFor(evidence),
    },
  };
}

export function obstacleOf(played: Played): Obstacle {
  const [failure] = played.outcome.failures;
  const { summary = "The apply did not finish", detail = "", range } = failure?.diagnostic ?? {};
  const declared = failure ? variablesBehind(failure, played.version) : [];
  const conceal = concealer([played]);
  const { file = null, line = null } = range ? locationOf(range) : {};
  const supply = declared.length > 0 ? declared : played.version.starts.invented;
  const version = played.move.old ? " (in the old version)" : "";
  return { summary: conceal(summary) + version, detail: conceal(detail), file, line, supply };
}
