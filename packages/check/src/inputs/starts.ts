import { memoized } from "@tfsim/core/cached.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { isKnown, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import { Mapping, Marked, Sequence, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { Random } from "../random.js";
import { type Inputs, isOff, repeatsIn, sameData, wordsIn } from "./data.js";
import { exampleInputs, readmeInputs } from "./examples.js";
import { elementPart, fieldPart, type InputPart, invent } from "./invent.js";
import type { WrittenValues } from "./partial-scope.js";
import type { InputSpace } from "./space.js";
import { REAL_TFVARS, SAMPLE_TFVARS, testInputs, tfvarsInputs } from "./variable-files.js";

/** Where the search sets out from. */
export interface Starts {
  /** The defaults, what was given, and invented values for whatever else is required. */
  readonly bare: Inputs;
  /** What the user passed, or Terraform would load by itself. */
  readonly given: Inputs;
  /** The variables of `bare` that were invented. */
  readonly invented: readonly string[];
  /** From tfvars files, tests and examples. */
  readonly found: readonly Inputs[];
  /** Whether tfsim made this text up for the variable: nobody wrote it there, and nothing names it for that. */
  isInvented(variable: string, text: string): boolean;
}

const MOST_STARTS = 48;
/** A module puts such a text in the place of a missing one, so that it matches nothing. */
const FILLER = /^[-_ ]+$/;
/** As in `"<PREFIX>"`, which the reader is to fill in. */
const PLACEHOLDER = /^<[\w -]+>$/;

/** What an example takes from other resources is unknown here, and is invented. */
function filled(value: Value, part: InputPart, random: Random): Json {
  if (value instanceof Unknown) return invent(part, random);
  if (value instanceof Marked) return filled(value.value, part, random);
  if (value instanceof Sequence) {
    const items: Json[] = [];
    for (const [index, item] of value.items.entries()) {
      const attempts = Array.from({ length: isWhollyKnown(item) ? 0 : 4 }, () =>
        filled(item, elementPart(part, index), random),
      );
      const distinct = attempts.find((attempt) => repeatsIn([...items, attempt]) === repeatsIn(items));
      if (attempts.length === 0 || distinct !== undefined) items.push(distinct ?? toPlain(item));
    }
    return items;
  }
  if (!(value instanceof Mapping)) return toPlain(value);
  return Object.fromEntries(value.entries().map(([key, item]) => [key, filled(item, fieldPart(part, key), random)]));
}

export function whollyKnown(values: WrittenValues): Inputs {
  return Object.fromEntries(
    [...values].flatMap(([name, value]) => (isWhollyKnown(value) ? [[name, toPlain(value)]] : [])),
  );
}

/** What people wrote: values that are known to work, and those that only illustrate. */
export function writtenInputs(configuration: Configuration): Record<"trusted" | "illustrative", WrittenValues[]> {
  return {
    trusted: [
      ...tfvarsInputs(configuration, REAL_TFVARS),
      ...exampleInputs(configuration),
      ...testInputs(configuration),
    ],
    illustrative: [...tfvarsInputs(configuration, SAMPLE_TFVARS), ...readmeInputs(configuration)],
  };
}

/** `trusted` are the sources whose text is known to work, and `workspaces` the names to try. */
export function startingInputs(
  {
    sources,
    trusted,
    workspaces,
  }: { sources: readonly WrittenValues[]; trusted: readonly WrittenValues[]; workspaces: readonly string[] },
  space: InputSpace,
  given: Inputs,
): Starts {
  const random = new Random("starts");
  const bare = space.complete({ ...(workspaces[0] !== undefined && { [WORKSPACE]: workspaces[0] }), ...given }, random);
  const found = new Map<string, Inputs>();
  for (const source of [...workspaces.map((name) => new Map([[WORKSPACE, name]])), ...sources]) {
    // A default is a better guess than a shape that nothing describes.
    const isShapeless = (name: string, value: Value): boolean =>
      !isKnown(value) && space.partOf(name).type === "dynamic" && !isOff(space.defaultOf(name));
    const entries = [...source]
      .filter(([name, value]) => !isShapeless(name, value))
      .map(([name, value]) => [name, filled(value, space.partOf(name), random)]);
    const inputs = space.complete({ ...bare, ...Object.fromEntries(entries), ...given }, random);
    if (found.size < MOST_STARTS && !sameData(inputs, bare)) found.set(JSON.stringify(inputs), inputs);
  }
  const names = [...space.variables.keys()];
  const writtenFor = memoized((name): ReadonlySet<string> => {
    const values = trusted.flatMap((source) => (source.has(name) ? [toPlain(source.get(name) as Value)] : []));
    const literals = space.literalsOf(name).filter((literal) => !FILLER.test(String(literal)));
    const named = [space.defaultOf(name), space.allowed(name), literals, space.acceptedFor(name)];
    const written = values.flatMap(wordsIn).filter((word) => !PLACEHOLDER.test(word));
    return new Set([...written, ...[given[name], ...named].flatMap(wordsIn)]);
  });
  return {
    bare,
    given,
    invented: names.filter((name) => !Object.hasOwn(given, name) && space.defaultOf(name) === undefined),
    found: [...found.values()],
    isInvented: (name, text) => text !== "" && !writtenFor(name).has(text),
  };
}
