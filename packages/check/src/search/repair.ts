import { textOf } from "@tfsim/core/diagnostics.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { meetingConditions } from "../aim/concrete/meet.js";
import { type Inputs, isList, isOff, without, wordsIn } from "../inputs/data.js";
import { variablesBehind } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";
import { evidentlyMended } from "./evident-mends.js";

const TRIES_OF_ONE_WAY = 4;
const VERSION = /\bv?\d+(?:\.\d+)+\b/g;

/** The versions that the author of a failed validation names, as in "It must be v2.6.0 or later". */
function textsDemanded(failures: readonly Failure[], { flow }: ModuleVersion): string[] {
  return failures.flatMap(({ cause, address = "" }) => {
    const name = cause === "validation" ? address.slice(address.lastIndexOf(".") + 1) : "";
    const validations = flow.sites.siteOf(address).module.variables.get(name)?.validations ?? [];
    return validations.flatMap(({ errorMessage }) => textOf(errorMessage.range).match(VERSION) ?? []);
  });
}

const holdsInvention = ({ starts }: ModuleVersion, inputs: Inputs, name: string): boolean =>
  starts.invented.includes(name) || wordsIn(inputs[name]).some((word) => starts.isInvented(name, word));

/** One attempt at inputs that get past these failures. What the user passed stays as it is. */
function mended(
  { version, inputs, outcome, ending }: PlayedStep,
  added: Set<string>,
  random: Random,
  tries: number,
): Inputs {
  const evident = evidentlyMended(outcome.failures, version, inputs, random);
  if (evident !== inputs) return evident;
  const { space, starts } = version;
  const behind = new Set(outcome.failures.flatMap((failure) => variablesBehind(failure, version)));
  const open = [...behind].filter((name) => !Object.hasOwn(starts.given, name));
  const unset = open.filter((name) => space.partOf(name).type !== "bool" && isOff(space.valueOf(inputs, name)));
  // A condition names what it demands. An error may lie far from the one input that it lacks.
  for (const name of ending === "declined" && tries % 2 === 1 ? unset : random.some(unset, 1)) added.add(name);
  const isInvented = (name: string): boolean => added.has(name) || holdsInvention(version, inputs, name);
  return open.filter(isInvented).reduce((result, name) => {
    // Whatever shape its elements should have, an empty list has none of the wrong one.
    if (tries % 12 === 11 && starts.invented.includes(name) && isList(result[name]))
      return space.with(result, name, []);
    const named = tries % 6 === 5 ? random.pick(textsDemanded(outcome.failures, version)) : undefined;
    if (named !== undefined && typeof result[name] === "string") return space.with(result, name, named);
    const shown = tries % 3 === 1 ? random.pick(space.shown(name).filter((value) => !isOff(value))) : undefined;
    return shown === undefined
      ? space.reinvent(result, name, random, tries % 4 === 0)
      : space.with(result, name, shown);
  }, inputs);
}

/** It has got past some of the failures of `other`, and has met no others. */
function isFurther({ outcome: { failures } }: PlayedStep, other: PlayedStep): boolean {
  const known = other.outcome.failures.map(({ address }) => address);
  return failures.length < known.length && failures.every(({ address }) => known.includes(address));
}

/** Conditions may ask for either of two inputs. These pass them without the one that was added and still fails. */
function otherWay(
  { version, inputs, outcome }: PlayedStep,
  added: ReadonlySet<string>,
  isOpen: (name: string) => boolean,
  random: Random,
): Inputs | undefined {
  const failing = outcome.failures.flatMap((it) => variablesBehind(it, version)).filter((name) => added.has(name));
  if (failing.length === 0) return undefined;
  const rest = without(inputs, failing);
  const other = meetingConditions(version, rest, (name) => isOpen(name) && !failing.includes(name), random);
  return other.isMet && other.inputs !== rest ? other.inputs : undefined;
}

/**
 * Invents values until the module takes them: others for what was invented, and some for the optional inputs that it
 * cannot go without. If none works, it gives the first attempt that is left with what is really in the way, since that
 * has the fewest inventions.
 */
export function repaired(
  attempt: (inputs: Inputs) => PlayedStep,
  first: PlayedStep,
  random: Random,
  most: number,
): PlayedStep {
  const { version } = first;
  const isOpen = (name: string): boolean =>
    !Object.hasOwn(version.starts.given, name) &&
    (!Object.hasOwn(first.inputs, name) || holdsInvention(version, first.inputs, name));
  let canBeMet = true;
  const passing = (inputs: Inputs): Inputs => {
    if (!canBeMet) return inputs;
    const nearest = meetingConditions(version, inputs, isOpen, random);
    canBeMet = nearest.isMet;
    return nearest.inputs;
  };
  const start = first.ending === "succeeded" ? first.inputs : passing(first.inputs);
  let plainest = start === first.inputs ? first : attempt(start);
  // What was added to pass a condition may fail further on, and is then as open to change as any invention.
  const added = new Set(Object.keys(start).filter((name) => !Object.hasOwn(first.inputs, name)));
  let played = plainest;
  for (let tries = 1; tries <= most && played.ending !== "succeeded"; tries++) {
    const other = tries % TRIES_OF_ONE_WAY === 0 ? otherWay(played, added, isOpen, random) : undefined;
    const inputs = other ?? mended(played, added, random, tries);
    if (inputs === played.inputs) break;
    played = attempt(passing(inputs));
    if (isFurther(played, plainest)) plainest = played;
  }
  return played.ending === "succeeded" ? played : plainest;
}
