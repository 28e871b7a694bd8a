// The outputs of a module that is not at hand.

import { cached, memoized } from "@tfsim/core/cached.js";
import { isContext } from "@tfsim/core/config/module.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Declaration, Site } from "@tfsim/core/flow/site.js";
import { readsIn, type Trace } from "@tfsim/core/flow/trace.js";
import { object } from "@tfsim/core/values/build.js";
import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { mark, marksOf, unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import { kindByName } from "../infer/conclude.js";
import type { Providers } from "../provider.js";
import { demandTypesFed } from "./feeds.js";
import { leavesFrom } from "./leaves.js";
import { completed, invented } from "./shape.js";

type Passed = ReadonlyMap<string, Value>;

/** From the arguments of one instance of a call, and its address. */
export type OutputGuess = (given: Passed, instance: string) => Value;

/** The arguments that are not null, over the keys of any context among them. */
function settingsIn(given: Passed): Map<string, Value> {
  const inherited = [...given].flatMap(([name, value]) => {
    const context = unmark(value);
    if (!isContext(name) || !(context instanceof Mapping)) return [];
    return context.entries().map(([key, entry]) => [key, mark(entry, marksOf(value))] as const);
  });
  return new Map([...inherited, ...given].filter(([, value]) => !isNull(value)));
}

/** A context is handed on with the call's other arguments laid over it. An id is never inherited from one. */
function echoOf(name: string, given: Passed): Value | undefined {
  const settings = settingsIn(given);
  const passed = (name === "id" ? given : settings).get(name);
  const context = passed === undefined ? passed : unmark(passed);
  if (!isContext(name) || !(context instanceof Mapping)) return passed;
  const entries = context.entries().map(([key, value]) => [key, settings.get(key) ?? value] as const);
  return mark(object(entries), marksOf(passed ?? context));
}

/** Tags and descriptions are no part of what identifies an object, and a context counts by its keys. */
function identityOf(given: Passed, instance: string): string | undefined {
  const isTelling = ([name, value]: [string, Value]): boolean =>
    kindByName(name) !== "map" && name !== "description" && !(isContext(name) && unmark(value) instanceof Mapping);
  const telling = object([...settingsIn(given)].filter(isTelling));
  return isWhollyKnown(telling) ? instance + toJsonText(unmarkDeep(telling)) : undefined;
}

/** The reads that decide how many instances some block has. */
const steeringReads = cached((flow: Flow) =>
  [...flow.sites.all.values()].flatMap((site) =>
    [...site.module.resources.values(), ...site.module.calls.values()].flatMap((block) =>
      readsIn(flow.repetition(site, block).origins),
    ),
  ),
);

const isKnownAtPlan = (trace: Trace | undefined): boolean =>
  readsIn(trace?.origins ?? []).every(({ declaration }) => declaration.site.guessed);

export function guessOutput(flow: Flow, guessed: Declaration, name: string, providers: Providers): OutputGuess {
  const usage = flow.usageOf(guessed).field(name);
  demandTypesFed(usage, providers);
  const { site, call } = guessed.site.caller as NonNullable<Site["caller"]>;
  const steers = steeringReads(flow).some((read) => read.declaration === guessed && read.attribute === name);
  // The real module gives keys and counts that a plan knows, or it could not be applied.
  const early = [...call.inputs.values()].filter(({ value }) => isKnownAtPlan(flow.tracesAt(site).get(value)));
  const isTelling = ([argument]: [string, Value]): boolean => !steers || early.some((input) => input.name === argument);
  const part = { usage, name, path: name };
  return (given, instance) => {
    const identity = memoized((address) => identityOf(new Map([...given].filter(isTelling)), address));
    const leaves = leavesFrom(() => identity(instance));
    const echo = echoOf(name, given);
    return echo === undefined || isNull(echo) ? invented(part, leaves) : completed(echo, part, leaves);
  };
}
