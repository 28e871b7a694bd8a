// A stack has its objects already, and no callers but its owners, whose values are in sight.

import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { concessionsIn } from "../inputs/circumstances.js";
import { changedNames, type Inputs, isOff, sameData, wordsIn } from "../inputs/data.js";
import { hasEnvironments } from "../inputs/stack.js";
import {
  blocksRead,
  type Evidence,
  refusedArguments,
  unknownRepetitionIn,
  variablesBehind,
} from "../lifecycle/evidence.js";
import { movesIn } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Blame } from "./blame.js";
import type { Doubt } from "./doubts.js";
import type { Replayer } from "./experiment.js";
import { isUnchanged } from "./last-change.js";

const MOST_CHOICES = 4;
const BUILT_AGAIN = "that this stack will be built from nothing again";

/** Nothing tells one copy of it from another, so there is no next environment to build or to take down. */
function isOneOfAKind({ starts, space }: ModuleVersion): boolean {
  const telling = starts.invented.filter((name) => !space.variables.get(name)?.sensitive);
  return telling.length === 0 && starts.found.length <= 1 && !Object.hasOwn(starts.bare, WORKSPACE);
}

/** What stops only the first apply matters only if the stack is ever built again. */
export function blameForRunningStack({ breach, last }: Evidence): Blame | undefined {
  const { flow, configuration } = last.version;
  if (!hasEnvironments(configuration) || !breach.failure) return undefined;
  const { refusal } = breach.failure;
  const builtAgain = (isKept: boolean): Blame => ({
    assumes: [BUILT_AGAIN],
    ...((isKept || isOneOfAKind(last.version)) && { isFarFetched: true }),
  });
  if (unknownRepetitionIn(breach.failure)) return builtAgain(false);
  const own = flow.sites.declarationOf(breach.address);
  if (!own || !last.outcome.plan || !refusal || refusal.kind === "invalid") return undefined;
  const isOfNewObject = refusal.rule === "guards" || refusal.rule === "needs";
  if (!isOfNewObject && last.version.changedIn(last.inputs).length > 0) return undefined;
  const owners = flow.arguments.flatMap(({ declaration, trace }) =>
    declaration === own ? readsIn(trace.origins) : [],
  );
  const isKept = [own, ...owners.map(({ declaration }) => declaration)].some(({ resource }) => resource.preventDestroy);
  return { ...builtAgain(isKept), rule: `${own.resource.type} ${refusal.rule} ${refusal.paths}` };
}

const isBlank = (value: Json | undefined): boolean => isOff(value) && value !== false && value !== 0;

/** Those behind a failure, and those that the lookups behind a refused argument are asked with. */
function variablesAround(failure: Failure, version: ModuleVersion): string[] {
  const read = failure.refusal ? refusedArguments(failure, version).flatMap(blocksRead) : [];
  const asked = version.flow.arguments.filter(
    ({ declaration }) => declaration.resource.mode === "data" && read.includes(declaration),
  );
  return [...variablesBehind(failure, version), ...asked.flatMap(({ trace }) => variablesIn(trace.origins))];
}

/** An environment whose file leaves a required choice open must fail whichever its owners make. */
function variantsOf(inputs: Inputs, variables: readonly string[], { space, starts }: ModuleVersion): Inputs[] {
  const open = variables.filter(
    (name) => starts.invented.includes(name) && !space.shown(name).some((it) => sameData(it, inputs[name])),
  );
  const chosen = open.flatMap((name) => space.literalsOf(name).map((choice) => space.with(inputs, name, choice)));
  return [inputs, ...chosen.slice(0, MOST_CHOICES)];
}

/**
 * The lifecycle keeps to one set of values, and does not break so with its owners'. One flag that is flipped is a value
 * they may well choose.
 */
export function untriedValuesOf(evidence: Evidence, replay: Replayer): Doubt[] {
  const { breach, history, last } = evidence;
  const { version } = last;
  const { configuration, space, starts } = version;
  if (!hasEnvironments(configuration) || !isUnchanged(evidence)) return [];
  const around = breach.failure ? variablesAround(breach.failure, version) : [];
  // Its owners fill in a required variable, or an empty default, from somewhere that tfsim does not see.
  const isWhole =
    history.length > 1
      ? starts.invented.every((name) => space.shown(name).length === 0)
      : around.every((name) => !isBlank(space.defaultOf(name)));
  const environments = [...(isWhole ? [starts.bare] : []), ...starts.found];
  const playedWith = (inputs: Inputs): ReturnType<Replayer> =>
    replay(movesIn(history).map((move) => (move.inputs ? { ...move, inputs } : move)));
  const breaks = (played: ReturnType<Replayer>): boolean =>
    played?.breaches.some(({ key }) => key === breach.key) ?? false;
  const passesWith = (inputs: Inputs): boolean => {
    const played = playedWith(inputs);
    return played?.last !== undefined && !breaks(played);
  };
  const used = environments
    .filter((it) => it[WORKSPACE] === starts.bare[WORKSPACE])
    .map((it) => ({ ...it, ...concessionsIn(last.inputs) }));
  // Values with which a lifecycle does not get as far as its last step show nothing.
  if (history.length > 1 && !used.some(passesWith)) return [];
  const failsAsUsed = used.some((it) => variantsOf(it, around, version).every((inputs) => breaks(playedWith(inputs))));
  const flipsFlag = version.changedIn(last.inputs).some((name) => typeof last.inputs[name] === "boolean");
  const assumes = "that this stack will be given values which none of its files has";
  return failsAsUsed ? [] : [{ assumes, isFarFetched: !flipsFlag }];
}

/** What a lifecycle takes for granted of a stack: that it is taken down, or changed to text that nobody wrote. */
export function doubtsAboutStack({ breach, history, last: { version } }: Evidence): Doubt[] {
  if (!hasEnvironments(version.configuration) || history.some((played) => played.version !== version)) return [];
  if (history.some(({ move }) => move.step.do === "destroy"))
    return [{ assumes: "that this stack will ever be destroyed", isFarFetched: isOneOfAKind(version) }];
  const [before, after] = history.flatMap(({ move }) => (move.inputs ? [move.inputs] : [])).slice(-2);
  const invented = (before && after ? changedNames(before, after) : []).find((name) =>
    [before, after].some((inputs) => wordsIn(inputs?.[name]).some((word) => version.starts.isInvented(name, word))),
  );
  return invented && breach.failure
    ? [{ assumes: `that its owners will change var.${invented}`, isFarFetched: false, isCommon: true }]
    : [];
}
