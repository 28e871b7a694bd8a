import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { NULL, type Value } from "@tfsim/core/values/value.js";
import type { ChangePlanned, PlannedOutput } from "@tfsim/events/events.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { isResource, type Node } from "@tfsim/sim/engine/graph/nodes.js";
import { withNeeds } from "@tfsim/sim/engine/order.js";
import { stringsIn } from "../inputs/data.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Leftovers } from "./result.js";
import type { Start } from "./start/start.js";
import { changesOf, varied } from "./steps.js";

/** Shorter text turns up by chance. */
const SHORTEST_TEXT = 4;

const textsIn = (value: Value | undefined): string[] =>
  value === undefined ? [] : stringsIn(toPlain(unmarkDeep(value))).filter(({ length }) => length >= SHORTEST_TEXT);

/**
 * A state does not say what an output was read from. So one is stale when it reads a block in trouble, and holds a text
 * that it is about to lose and that nothing sound accounts for: no object, lookup, input or literal.
 */
function staleOutputs(played: PlayedStep, troubled: ReadonlySet<string>): string[] {
  const { version, inputs, outcome } = played;
  const { resources, data } = outcome.before.state;
  const reads = ({ name, before }: PlannedOutput): boolean => {
    const node = version.configuration.graph?.root.outputs.get(name);
    const needs = node && before !== undefined ? [...withNeeds<Node>([node], (it) => !isResource(it))] : [];
    return needs.some((need) => isResource(need) && troubled.has(need.block));
  };
  const suspects = outcome.plan?.outputs.filter(reads) ?? [];
  if (suspects.length === 0) return [];
  const sound = [...resources.valueSeq().filter(({ status }) => status === "ready"), ...data.values()];
  const accounted = new Set([...sound.flatMap(({ value }) => textsIn(value)), ...stringsIn(inputs)]);
  return suspects.flatMap(({ name, before, after }) => {
    const source = version.flow.sites.root.module.outputs.get(name)?.range.file.text ?? "";
    const kept = new Set(isWhollyKnown(after ?? NULL) ? textsIn(after) : []);
    const isStale = (text: string): boolean => !kept.has(text) && !accounted.has(text) && !source.includes(`"${text}"`);
    return textsIn(before).some(isStale) ? name : [];
  });
}

/** Nothing unless the state that the change starts from shows that an apply has failed. */
export function leftoversOf({ setup, trial, revert }: Start, played: PlayedStep): Leftovers | undefined {
  if (!setup.adopted) return undefined;
  const { resources, deposed: aside } = trial.world.state;
  const addressesOf = (objects: Iterable<TrackedObject>): string[] =>
    [...new Set([...objects].map(({ address }) => address))].sort();
  const tainted = addressesOf(resources.valueSeq().filter(({ status }) => status === "tainted"));
  const deposed = addressesOf(aside.values());
  const created = (changes: readonly ChangePlanned[]): string[] =>
    changes.flatMap(({ action, address }) => (action === "create" ? address : []));
  const absent = created(played.outcome.plan?.changes ?? []);
  const stale = staleOutputs(played, new Set([...tainted, ...deposed, ...absent].map(withoutKeys)));
  // What both versions ask for has been there.
  const wanted = revert && absent.length > 0 ? created(changesOf(trial.after(varied(revert, { do: "plan" })))) : [];
  const lost = absent.filter((address) => wanted.includes(address));
  if (tainted.length + deposed.length + stale.length + lost.length === 0) return undefined;
  return { tainted, deposed, missing: absent.sort(), staleOutputs: stale };
}
