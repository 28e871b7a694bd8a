import { createHash } from "node:crypto";
import { textOf } from "@tfsim/core/diagnostics.js";
import type { Step } from "../../engine/step.js";
import { withoutKeys } from "../analysis/site.js";
import { variablesIn } from "../analysis/trace.js";
import { locationOf } from "../coverage.js";
import type { Finding, Obstacle } from "../finding.js";
import { sameData } from "../inputs/data.js";
import type { Violation } from "../properties/property.js";
import type { Counterexample, Shrunk } from "../shrink.js";
import { type Played, withDefaults } from "../trial.js";
import { adviceFor } from "./advice.js";
import { assumptionsOf } from "./assumptions.js";
import { causesOf } from "./causes.js";
import type { Evidence } from "./evidence.js";
import { excerptOf, stepsOf } from "./narrate.js";
import { concealer } from "./secrets.js";

export type UnnamedFinding = Omit<Finding, "name">;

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
function siblingsOf(violation: Violation, all: readonly Violation[]): Violation[] {
  const signature = ({ failure, summary, range, cause }: Violation): string => {
    const culprit = failure?.diagnostic.culprits?.[0];
    if (!culprit || !range) return cause;
    const name = textOf(culprit.range).replace(/\[[\s\S]*/, "");
    return /^[\w-]+(\.[\w-]+)+$/.test(name) ? [summary, range.file.name, name].join(" ") : cause;
  };
  const alike = new Map(all.filter((other) => signature(other) === signature(violation)).map((it) => [it.cause, it]));
  return [...alike.set(violation.cause, violation).values()].sort(
    (a, b) => (a.range?.start ?? 0) - (b.range?.start ?? 0),
  );
}

/** Made of the block and the text at fault, never of line numbers, inputs or the command that met it. */
function fingerprintOf(
  { failure, property, summary, address = "", range, cause, severity }: Violation,
  line: string,
): string {
  const block = withoutKeys(address).replace(/^(?:module\.[^.]+\.)*/, "");
  const what = failure ? [summary, line, range && textOf(range)] : [property, severity];
  const parts = severity === "note" || (!range && !failure) ? [cause] : [range?.file.name, range && block, ...what];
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
    fingerprint: fingerprintOf(violation, excerpt?.text ?? ""),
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
  const { flow, space, starts } = played.version;
  const [failure] = played.outcome.failures;
  const { summary = "The apply did not finish", detail = "", range } = failure?.diagnostic ?? {};
  const origins = range && flow.enclosing(flow.sites.siteOf(failure?.address), range).at(-1)?.trace.origins;
  const involved = [failure?.address?.replace(/^var\./, "") ?? "", ...variablesIn(origins ?? [])];
  const declared = [...new Set(involved)].filter((name) => space.variables.has(name));
  const conceal = concealer([played]);
  const { file = null, line = null } = range ? locationOf(range) : {};
  const supply = declared.length > 0 ? declared : starts.invented;
  return { summary: conceal(summary), detail: conceal(detail), file, line, supply };
}
