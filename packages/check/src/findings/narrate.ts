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

export function excerptOf(evidence: Evidence, secrets: Secrets): Excerpt | undefined {
  const { range } = evidence.breach;
  if (!range) return undefined;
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
  const whole = { start: range.start - lineStart, end: Math.min(range.end - lineStart, text.length), label: "" };
  return { text, marks: marks.length > 0 || !evidence.breach.failure ? marks : [whole] };
}
