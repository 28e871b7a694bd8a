// What a lifecycle takes for granted about those who run the stack.

import type { Declaration } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import { changedNames, listed } from "../inputs/data.js";
import { hasEnvironments } from "../inputs/stack.js";
import { blocksRead, collidesWhenForced, type Evidence, lastReaction } from "../lifecycle/evidence.js";
import { isDrift } from "../lifecycle/move.js";
import { eventsOf, movesIn } from "../lifecycle/played-step.js";
import { holdingArguments } from "../properties/naming.js";
import { readdressingVariablesOf, renamingVariablesOf, shrinkingVariablesOf } from "./chosen-once.js";
import { emptiedVariablesOf, variableRepeatingText } from "./clashing-inputs.js";
import type { Replayer } from "./experiment.js";
import { isUnchanged } from "./last-change.js";
import { outdatedVariablesOf } from "./outdated-inputs.js";
import { switchedTwinsOf } from "./twin-blocks.js";
import {
  isSweeping,
  rebuildingVariablesOf,
  relocatingVariablesOf,
  renumberingVariablesOf,
  reversedVariablesOf,
  sacrificingVariablesOf,
} from "./unlikely-changes.js";

export interface Doubt {
  readonly assumes: string;
  /** Hardly anyone does it, or can expect it to go well. */
  readonly isFarFetched: boolean;
  /** Callers do it often enough that a guess beside it leaves the finding a warning. */
  readonly isCommon?: boolean;
}

/** No input replaces the object, so its name stands in its own way only after a failed create or with `-replace`. */
function forcedCollision(evidence: Evidence): Doubt[] {
  if (!collidesWhenForced(evidence)) return [];
  const own = evidence.last.version.flow.sites.declarationOf(evidence.breach.failure?.address);
  const isFarFetched = !own?.resource.createBeforeDestroy;
  return [{ assumes: "that the object comes to be tainted, or replaced by hand", isFarFetched }];
}

/** A taint or drift can have any object replaced, as `-replace` can, and no module is ready for each to go from under its users. */
function replacedByMishap(evidence: Evidence): Doubt[] {
  const { history, last } = evidence;
  const { failure } = evidence.breach;
  if (failure?.refusal?.kind !== "in-use" || last.move.step.do !== "apply") return [];
  const isTainted = last.outcome.before.state.resources.get(failure.address ?? "")?.status === "tainted";
  return isTainted || (isUnchanged(evidence) && history.some(({ move }) => isDrift(move)))
    ? [{ assumes: "that a taint or drift has the object replaced while it is in use", isFarFetched: true }]
    : [];
}

/** The cloud holds the name of what was deleted, and the caller can choose another. */
function secondLife({ breach: { failure }, history, last }: Evidence): Doubt[] {
  const { flow, starts } = last.version;
  if (failure?.refusal?.rule !== "held-names") return [];
  const own = flow.sites.declarationOf(failure.address);
  const given = flow.arguments.flatMap(({ declaration, trace }) => (declaration === own ? trace : []));
  // Such a flag, as `skip_destroy` is, asks for the object to stay.
  const flags = history
    .flatMap(({ inputs }) => changedNames(starts.bare, inputs).filter((name) => inputs[name] === true))
    .filter((name) => given.some(({ is }) => is.some(({ owner }) => owner === name)));
  if (flags.length > 0)
    return [{ assumes: `that callers may set var.${flags[0]}, and use a name again`, isFarFetched: true }];
  if (history.filter(({ move }) => move.inputs).length > 2)
    return [{ assumes: "that callers may go back to a name that they have used before", isFarFetched: true }];
  const isChosen = given.some(({ origins }) => variablesIn(origins).length > 0);
  const isStack = hasEnvironments(last.version.configuration);
  const holding = holdingArguments(last.version, failure.address ?? "");
  const isOffered = flow.arguments.some(
    ({ declaration, name, trace }) => declaration === own && holding.includes(name) && trace.is.length > 0,
  );
  const isFarFetched = isStack || isOffered || history.some(({ ending }) => ending === "disturbed");
  return (isChosen || isStack) && history.some(({ move }) => move.step.do === "destroy")
    ? [{ assumes: "that callers may destroy the stack, and create it again under the same name", isFarFetched }]
    : [];
}

/** It takes two things going wrong. If the module declines the change when nothing fails, only the fault let it through. */
function changeAfterFault(evidence: Evidence, replay: Replayer): Doubt[] {
  const { breach, history, last } = evidence;
  const failed = history.find(({ ending, version }) => ending === "disturbed" && version === last.version);
  const isChanged = failed && changedNames(failed.inputs, last.inputs).length > 0;
  if (breach.property !== "apply-succeeds" || !breach.failure?.refusal || !isChanged) return [];
  const calm = movesIn(history).map((move) =>
    move.step.do === "drift" ? move : { ...move, step: { ...move.step, faults: undefined, interruptAfter: undefined } },
  );
  const diedWithTaintedParent = lastReaction(evidence)?.event.rule === "parents";
  const isFarFetched = diedWithTaintedParent || replay(calm)?.last?.ending === "declined";
  return [{ assumes: "that callers may change inputs before they have completed an apply that failed", isFarFetched }];
}

/** Drift, a fault and an interruption are each rare. */
function twoMisfortunes({ history }: Evidence): Doubt[] {
  const misfortunes = history.filter(({ move, ending }) => isDrift(move) || ending === "disturbed");
  return misfortunes.length > 1 ? [{ assumes: "that two things go wrong in a row", isFarFetched: false }] : [];
}

/** What exists only in state, such as a command that ran once, keeps the id of an object that someone deletes. */
function outlivesDrift({ breach, history, last }: Evidence): Doubt[] {
  const isStateOnly = last.outcome.world.state.resources.get(breach.address ?? "")?.stateOnly;
  const isDeleted = history.some(({ move: { step } }) => step.do === "drift" && step.delete);
  return breach.property === "no-dead-references" && isStateOnly && isDeleted
    ? [{ assumes: "that its commands must run again for an object that was deleted by hand", isFarFetched: false }]
    : [];
}

/** Two objects fight over one setting in the cloud, because the caller has named it twice. */
function namedTwice(evidence: Evidence, replay: Replayer): Doubt[] {
  const isFought = eventsOf(evidence.history, "cloud-reacted").some(({ event }) => event.rule === "one-owner");
  const variable = isFought ? variableRepeatingText(evidence, replay) : undefined;
  return variable
    ? [{ assumes: `that callers may repeat in var.${variable} what they name elsewhere`, isFarFetched: true }]
    : [];
}

/** An output of attributes that a provider reads back only at the next refresh, such as an ARN after a rename. */
function isLaggingOutput({ breach: { address = "" }, last: { version } }: Evidence): boolean {
  const { sites } = version.flow;
  const output = version.outputAt(address);
  const blocks = output ? blocksRead(version.flow.traceOf(sites.root, output.value.range)) : [];
  return blocks.length > 0 && blocks.every(({ resource }) => resource.mode === "managed");
}

/** Whoever has seen an apply fail, or has replaced an object by hand, expects to need more than one to get back. */
function settlesLater(evidence: Evidence, replay: Replayer): Doubt[] {
  const { breach, history, last } = evidence;
  if (breach.property !== "converges") return [];
  const isRough = history.some(
    ({ ending, move: { step } }) => ending === "disturbed" || (step.do === "apply" && step.replace !== undefined),
  );
  if (!isRough && !isLaggingOutput(evidence)) return [];
  const later = replay([...movesIn(history), { ...last.move, step: { do: "apply" } }, last.move]);
  const assumes = isRough
    ? "that one apply should be enough after a failed one, or after -replace"
    : "that an output may not wait for the next refresh";
  return later?.breaches.length === 0 ? [{ assumes, isFarFetched: true }] : [];
}

/** Where only Terraform's own limits call for two blocks, the flag is no setting of the object. */
function switching(from: Declaration, to: Declaration): Doubt {
  const outline = ({ resource: { type, ignoreChanges, preventDestroy, createBeforeDestroy } }: Declaration): string =>
    JSON.stringify([type, ignoreChanges, preventDestroy, createBeforeDestroy]);
  const assumes = `that callers may switch from ${from.address} to ${to.address} on a running stack`;
  return { assumes, isFarFetched: outline(from) !== outline(to) };
}

function unlikelyChanges(evidence: Evidence): Doubt[] {
  const about = (variables: readonly string[], deed: (names: string) => string, isFarFetched = true): Doubt[] =>
    variables.length > 0 ? [{ assumes: `that callers may ${deed(listed(variables))}`, isFarFetched }] : [];
  // Whoever renames things expects them to be replaced.
  const isNeedless = evidence.breach.property === "no-needless-replacement";
  const isCommon = evidence.breach.failure?.refusal?.kind === "in-use";
  const aboutRenaming = (variables: readonly string[], which: string): Doubt[] =>
    about(variables, (names) => `change ${names}, which ${which}`, isNeedless).map((doubt) => ({ ...doubt, isCommon }));
  const twins = switchedTwinsOf(evidence);
  const emptied = evidence.breach.failure ? emptiedVariablesOf(evidence) : [];
  const doubts = [
    ...about(reversedVariablesOf(evidence), (names) => `not know that ${names} cannot be changed back`),
    ...about(emptied, (names) => `empty ${names} on a running stack`),
    ...about(relocatingVariablesOf(evidence), (names) => `change ${names} on a running stack`, isSweeping(evidence)),
    ...about(renumberingVariablesOf(evidence), (names) => `change ${names}, which replaces a network in use`),
    ...about(
      readdressingVariablesOf(evidence),
      (names) => `change ${names}, which gives a network in use other addresses`,
    ),
    ...about(shrinkingVariablesOf(evidence), (names) => `lower ${names}, which takes away what is in use`),
    ...about(sacrificingVariablesOf(evidence), (names) => `change ${names}, though the plan shows that data is lost`),
    ...(twins ? [switching(...twins)] : []),
    ...about(outdatedVariablesOf(evidence), (names) => `still use ${names}`),
    ...aboutRenaming(rebuildingVariablesOf(evidence), "replaces most of the stack"),
    ...aboutRenaming(renamingVariablesOf(evidence), "is mostly chosen once"),
  ];
  const doubt = doubts.find(({ isFarFetched }) => isFarFetched) ?? doubts[0];
  return doubt ? [doubt] : [];
}

export function doubtsAbout(evidence: Evidence, replay: Replayer): Doubt[] {
  return [
    ...forcedCollision(evidence),
    ...replacedByMishap(evidence),
    ...secondLife(evidence),
    ...changeAfterFault(evidence, replay),
    ...twoMisfortunes(evidence),
    ...outlivesDrift(evidence),
    ...namedTwice(evidence, replay),
    ...settlesLater(evidence, replay),
    ...unlikelyChanges(evidence),
  ];
}
