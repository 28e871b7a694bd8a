import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Json } from "@tfsim/core/values/json.js";
import { type Inputs, isOff, isRecord } from "../inputs/data.js";
import { type DeepPart, isOpaque, MIXED_DOCUMENT, placeOf, placesIn, unevenPairs } from "../inputs/deep.js";
import { invent } from "../inputs/invent.js";
import type { InputSpace } from "../inputs/space.js";
import { gatesOf } from "../lifecycle/evidence.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";

const MOST_ATTEMPTS = 240;

/** Inputs that apply, with the blocks that they give an instance. */
export interface Base {
  readonly inputs: Inputs;
  readonly blocks: ReadonlySet<string>;
}

export function baseOf({ inputs, outcome: { world } }: PlayedStep): Base {
  return { inputs, blocks: new Set([...world.state.resources.keys(), ...world.state.data.keys()].map(withoutKeys)) };
}

interface Task {
  readonly variable: string;
  readonly base: Inputs;
  readonly place: DeepPart;
  /** It was set in an attempt that applied. */
  readonly isCleared: boolean;
}

/** The inputs under which most of the blocks that read a variable exist, and of those, some that set it. */
function baseFor(variable: string, version: ModuleVersion, bases: readonly Base[]): Inputs {
  const { flow, space } = version;
  const readers = new Set(
    flow.arguments.flatMap((it) => (it.trace.origins.has(variable) ? it.declaration.address : [])),
  );
  const score = ({ inputs, blocks }: Base): number =>
    2 * [...readers].filter((block) => blocks.has(block)).length + Number(!isOff(space.valueOf(inputs, variable)));
  const { inputs, blocks } = bases.reduce((best, base) => (score(base) > score(best) ? base : best));
  const [unreached] = [...readers].filter((block) => !blocks.has(block));
  const reader = flow.sites.declarationOf(unreached);
  const gates = reader ? gatesOf(reader, version) : [];
  // With no base in which a reader exists, its flags are switched on.
  const isShut = (name: string): boolean =>
    name !== variable && space.valueOf(inputs, name) === false && !space.allowed(name);
  const isReached = bases.some((base) => base.blocks.has(unreached ?? ""));
  return isReached ? inputs : gates.filter(isShut).reduce((it, name) => space.with(it, name, true), inputs);
}

const hasOptionalParts = (place: DeepPart): boolean =>
  placesIn(place).some((it) => it.isOptional || hasOptionalParts(it));

/** A lone text or number that the module only passes on is not worth an attempt of its own. */
function isWorthTrying(place: DeepPart): boolean {
  const { usage } = place.part;
  return placesIn(place).length > 0 || (usage !== undefined && (usage.isTestedForNull || usage.literals.size > 0));
}

/** It goes to an argument that its provider refuses beside another, which the module may always set. */
function feedsRival({ part: { usage } }: DeepPart, version: ModuleVersion): boolean {
  return usage?.feeds.some(({ declaration, path }) => version.typeOf(declaration)?.hasRival?.(path.join("."))) ?? false;
}

/** What the type allows, and no edit of a usual value leads to. */
function oddValues(place: DeepPart, variable: string, space: InputSpace, random: Random): Json[] {
  const { part, isOptional } = place;
  const isWhole = part.usage?.parent === undefined;
  const takesNull = isWhole ? space.takesNull(variable) : !isOptional && part.usage?.isTestedForNull;
  const isDocument = isWhole && isOpaque(part) && isRecord(space.defaultOf(variable));
  return [...(takesNull ? [null] : []), ...(isDocument ? [MIXED_DOCUMENT] : []), ...unevenPairs(place, random)];
}

/**
 * Tries each part within each variable: with all that is optional in it left out, with all of that set, and as null if
 * the module tests for that. Where setting everything fails, the parts are set one by one. Outer parts come first.
 */
export function deepen(
  version: ModuleVersion,
  bases: readonly Base[],
  attempt: (inputs: Inputs) => PlayedStep,
  random: Random,
): void {
  const { space } = version;
  const free = bases.length === 0 ? [] : [...space.variables.keys()].filter((name) => !space.allowed(name));
  const tasks = free.map((variable): Task => {
    const place = placeOf(space.partOf(variable));
    return { variable, base: baseFor(variable, version, bases), place, isCleared: !hasOptionalParts(place) };
  });
  const tried = new Set(bases.map(({ inputs }) => JSON.stringify(inputs)));
  for (const { variable, base, place, isCleared } of tasks) {
    const applies = (value: Json): boolean => {
      const edited = place.edited(space.valueOf(base, variable), () => value, random);
      const inputs = space.with(base, variable, edited);
      const text = JSON.stringify(inputs);
      if (tried.has(text) || tried.size >= bases.length + MOST_ATTEMPTS) return false;
      tried.add(text);
      return attempt(inputs).ending === "succeeded";
    };
    for (const value of oddValues(place, variable, space, random)) applies(value);
    const inner = placesIn(place);
    const isUntried = isOff(space.valueOf(base, variable)) && feedsRival(place, version);
    if (isUntried || inner.some(({ isOptional }) => isOptional)) applies(invent(place.part, random));
    // A collection is filled by way of its element, which leaves the other elements as they are.
    const isCollection = inner.length === 1 && !inner[0]?.isOptional;
    const isFilled = isCleared || (!isCollection && applies(invent({ ...place.part, whole: true }, random)));
    for (const it of inner.filter(isWorthTrying)) tasks.push({ variable, base, place: it, isCleared: isFilled });
  }
}
