import type { Declaration } from "@tfsim/core/flow/site.js";
import { toPlain } from "@tfsim/core/values/json.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { CloudObject } from "@tfsim/events/world.js";
import { formsOf } from "@tfsim/providers/forms/clouds.js";
import { sampleByName } from "@tfsim/providers/forms/sample.js";
import type { MissingObject } from "@tfsim/providers/provider.js";
import { type Inputs, sameData } from "../inputs/data.js";
import { OUTSIDE_PREFIX } from "../inputs/samples.js";
import type { Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion, VersionName } from "../lifecycle/version.js";
import type { Trial } from "./trial.js";

/** An object that the module expects to find. */
export interface OutsideObject extends MissingObject {
  /** Settings that the module reads from it, and that would otherwise be null. */
  readonly contents: Inputs;
}

/** An apply from an empty state, in a world that holds what the module expects to find. */
export interface FirstApply {
  readonly outside: readonly OutsideObject[];
  readonly trial: Trial;
}

/** One round finds all that is missing at one depth of the graph. */
const MOST_ROUNDS = 12;

function holds(value: Mapping, { attributes }: MissingObject): boolean {
  return attributes.keys.every((name) => {
    const [held, wanted] = [value.get(name), attributes.get(name)];
    return held !== undefined && wanted !== undefined && sameData(toPlain(held), toPlain(wanted));
  });
}

function matches(object: Pick<CloudObject, "type" | "value">, missing: MissingObject): boolean {
  return object.type === missing.type && holds(object.value, missing);
}

const isSame = (a: MissingObject, b: MissingObject): boolean => matches({ type: a.type, value: a.attributes }, b);

const attributesRead = new WeakMap<Declaration, string[]>();

function contentsFor(version: ModuleVersion, lookup: Declaration, type: string): Inputs {
  const managed = version.providerOf(lookup).managed(type);
  const read = attributesRead.get(lookup) ?? version.flow.attributesRead(lookup);
  attributesRead.set(lookup, read);
  const settings = read.filter((name) => {
    const attribute = managed?.schema.attributes.get(name);
    return attribute?.type === "string" && !attribute.computed && !managed?.isReference(name);
  });
  return Object.fromEntries(
    settings.map((name) => [name, sampleByName(formsOf(type), [name], 0) ?? `${OUTSIDE_PREFIX}${name}`]),
  );
}

function missedBy({ outcome, version }: PlayedStep): OutsideObject[] {
  return outcome.failures.flatMap(({ refusal, address }) => {
    if (!refusal?.missing) return [];
    const asker = version.flow.sites.declarationOf(address);
    const contents = asker?.resource.mode === "data" ? contentsFor(version, asker, refusal.missing.type) : {};
    return { ...refusal.missing, contents };
  });
}

/** Creates each object that the cloud lacks, in a `drift` step. */
export function supply(start: Trial, outside: readonly OutsideObject[], version: VersionName): Trial {
  return outside.reduce((trial, missing) => {
    if (trial.world.cloud.objects.some((object) => matches(object, missing))) return trial;
    const set = { ...missing.contents, ...(toPlain(missing.attributes) as Inputs) };
    const step = { do: "drift", create: missing.type, set } as const;
    return trial.after({ step, version });
  }, start);
}

/** Whether the apply made, or tried to make, the object itself. */
function isOwn({ last, world }: Trial, missing: MissingObject): boolean {
  if (!last || missing.attributes.keys.length === 0) return false;
  const { events, failures } = last.outcome;
  const collided = failures.flatMap(({ refusal }) => (refusal?.kind === "exists" ? refusal.blockers : []));
  return [
    ...events.flatMap(({ event }) => (event.type === "resource-created" ? event.resource : [])),
    ...collided.flatMap((object) => world.cloud.objects.get(object) ?? []),
  ].some((object) => matches(object, missing));
}

/** Applies again and again, each time with what the last attempt missed, unless the module creates that itself. */
export function applyFromEmpty(empty: Trial, apply: Move): FirstApply {
  let outside: OutsideObject[] = [];
  let own: MissingObject[] = [];
  let first: FirstApply | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const trial = supply(empty, outside, apply.version).after(apply);
    first ??= { outside, trial };
    const created = outside.filter((object) => isOwn(trial, object));
    const missed = trial.last ? missedBy(trial.last) : [];
    const known = [...own, ...outside];
    const wanted = missed.filter(
      (it, index) => ![...known, ...missed.slice(0, index)].some((other) => isSame(other, it)),
    );
    if (created.length === 0 && wanted.length === 0) return { outside, trial };
    own = [...own, ...created];
    outside = [...outside.filter((object) => !created.includes(object)), ...wanted.filter((it) => !isOwn(trial, it))];
  }
  // What is named differently in every attempt was generated by the module, and cannot come from outside.
  return first as FirstApply;
}
