import { type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { display } from "@tfsim/core/values/display.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Fault } from "@tfsim/events/events.js";
import { HIDDEN, type Secrets } from "@tfsim/events/secrets.js";
import type { DriftStep } from "@tfsim/sim/engine/step.js";
import { habitsOf } from "../inputs/callers.js";
import { changedNames } from "../inputs/data.js";
import { type Evidence, tracedCulprits } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Excerpt, Explanation } from "./finding.js";
import { lineOf } from "./location.js";
import { isSecret } from "./secrets.js";

const MOST_FOLLOWING = 15;

export function faultNote({ address, on, leaves = "nothing" }: Fault): string {
  const left = { nothing: "", tainted: ", leaving it tainted", untracked: ", leaving it untracked" }[leaves];
  return `fault: ${on === "provision" ? "a provisioner" : `the ${on}`} of ${address} fails${left}`;
}

/** Names only: what a lookup asks for may be sensitive. */
function driftNote({ address, create, set = {}, delete: deleted }: DriftStep): string {
  const names = Object.keys(set).join(" and ");
  if (create) return `a ${create} exists outside the module${names && `, with the ${names} that it asks for`}`;
  return deleted ? `${address} is deleted by hand` : `${names} of ${address} is changed by hand`;
}

function notesOf({ move: { step }, version, inputs }: PlayedStep, previous: PlayedStep | undefined): string[] {
  if (step.do === "drift") return [driftNote(step)];
  const declared = changedNames(previous?.inputs ?? {}, inputs).filter((name) => version.space.variables.has(name));
  const shown = (name: string): string =>
    isSecret(version, name) ? HIDDEN : display(fromPlain(version.space.valueOf(inputs, name)));
  return [
    ...(version.name === "previous"
      ? ["on the old version"]
      : previous && previous.version !== version
        ? ["on this version"]
        : []),
    ...(previous || inputs[WORKSPACE] === undefined ? [] : [`in the workspace ${inputs[WORKSPACE]}`]),
    ...(step.newState ? ["as a second user of the module, with a state of its own"] : []),
    ...declared.map((name) => `${name} = ${shown(name)}`),
    ...habitsOf(step.caller ?? {}).map((habit) => `for callers that ${habit}`),
    ...(step.target ?? []).map((address) => `-target=${address}`),
    ...(step.replace ?? []).map((address) => `-replace=${address}`),
    ...(step.refresh === false ? ["-refresh=false"] : []),
    ...(step.faults ?? []).map(faultNote),
    ...(step.interruptAfter === undefined ? [] : ["interrupted"]),
  ];
}

export function stepsOf({ history, last }: Evidence): Explanation["steps"] {
  return history.map((played, index) => {
    const { step } = played.move;
    const notes = notesOf(
      played,
      history.slice(0, index).findLast(({ move }) => move.step.do !== "drift"),
    );
    const isLast = played === last && step.do !== "drift";
    if (isLast && step.schedule) notes.push("in one of the orders that Terraform may take");
    return { action: step.do, notes };
  });
}

/** The line on which `range` starts, with the values that the failure met on it. */
function markedLine(evidence: Evidence, range: SourceRange, secrets: Secrets): Excerpt {
  const { start: lineStart, text: written } = lineOf(range);
  const text = secrets.conceal(written);
  if (text !== written) return { text, marks: [] };
  const marks = tracedCulprits(evidence).flatMap((culprit) => {
    const [start, end] = [culprit.range.start - lineStart, culprit.range.end - lineStart];
    if (culprit.range.file.name !== range.file.name || start < 0 || start >= text.length) return [];
    const secret = variablesIn(culprit.origins).some((name) => isSecret(evidence.last.version, name));
    const label = secret ? HIDDEN : secrets.conceal(display(secrets.hide(culprit.value), 60));
    return label === text.slice(start, end) ? [] : { start, end: Math.min(end, text.length), label };
  });
  return { text, marks };
}

/** A secret may span lines, where no single one shows it, so an expression that holds any is left at its first. */
function followingLines(evidence: Evidence, range: SourceRange, secrets: Secrets): Excerpt[] {
  const written = textOf(range);
  if (evidence.breach.failure?.cause !== "evaluation" || secrets.conceal(written) !== written) return [];
  const starts = [...written.matchAll(/\n(?!$)/g)].slice(0, MOST_FOLLOWING).map(({ index }) => range.start + index + 1);
  return starts.map((start) => markedLine(evidence, { ...range, start }, secrets));
}

export function excerptOf(evidence: Evidence, secrets: Secrets): Excerpt | undefined {
  const { range, failure } = evidence.breach;
  if (!range) return undefined;
  const { start, text: written } = lineOf(range);
  const { text, marks } = markedLine(evidence, range, secrets);
  if (text !== written) return { text, marks };
  const whole = { start: range.start - start, end: Math.min(range.end - start, text.length), label: "" };
  const following = followingLines(evidence, range, secrets);
  return { text, marks: marks.length > 0 || !failure ? marks : [whole], ...(following.length > 0 && { following }) };
}
