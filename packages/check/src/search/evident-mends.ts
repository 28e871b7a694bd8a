// What any caller would do about a failure: name a file that exists, and give a list or a map the elements that are read.

import { unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { type Inputs, isList, isRecord, sameData } from "../inputs/data.js";
import { elementPart, fieldPart, invent } from "../inputs/invent.js";
import { filesLike, isFile, isPathSlot } from "../inputs/paths.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { allowedTextsOf, variablesBehind } from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";

const LIKELIEST_FILES = 3;
const LONGEST_LIST = 8;
const LACKS_KEY = ["missing-map-element", "invalid-index", "unsupported-attribute"];

function withFiles(version: ModuleVersion, open: readonly string[], inputs: Inputs, random: Random): Inputs {
  const { space, configuration } = version;
  return slotsIn(space, inputs, open)
    .filter((slot) => isPathSlot(slot) && !isFile(configuration.files, slot.value as string))
    .reduce((result, slot) => {
      const file = random.pick(filesLike(configuration.files, slot).slice(0, LIKELIEST_FILES));
      return file === undefined ? result : withSlot(space, result, slot, file);
    }, inputs);
}

/** Instances stop at their first failure, so the list may have to grow again. */
function lengthened(failure: Failure, version: ModuleVersion, open: readonly string[], inputs: Inputs, random: Random) {
  const { flow, space, starts } = version;
  const [collection, key] = failure.diagnostic.culprits ?? [];
  const index = key && unmark(key.value);
  if (!collection || !(index instanceof Num) || index.value >= LONGEST_LIST) return inputs;
  const { is } = flow.traceOf(flow.sites.siteOf(failure.address), collection.range);
  const invented = open.filter((name) => starts.invented.includes(name));
  return slotsIn(space, inputs, invented).reduce((result, slot) => {
    const { value, part } = slot;
    if (!isList(value) || !is.some((usage) => usage === part.usage)) return result;
    const items = [...value];
    for (let tries = 0; items.length <= index.value && tries < 4 * LONGEST_LIST; tries++) {
      const drawn = invent(elementPart(part), random);
      // Some kinds of text have only a few samples.
      const item = typeof drawn === "string" && items.includes(drawn) ? neighbourOf(drawn, items.length) : drawn;
      if (!items.some((other) => sameData(other, item))) items.push(item);
    }
    return withSlot(space, result, slot, items);
  }, inputs);
}

/** A map of the caller's gets the key that was looked for, and the others that the module names. */
function keyed(failure: Failure, version: ModuleVersion, open: readonly string[], inputs: Inputs, random: Random) {
  const { flow, space } = version;
  const { code, culprits: [collection, key] = [] } = failure.diagnostic;
  if (!collection || !LACKS_KEY.includes(code)) return inputs;
  const { is } = flow.traceOf(flow.sites.siteOf(failure.address), collection.range);
  const sought = key && unmark(key.value);
  return slotsIn(space, inputs, open).reduce((result, slot) => {
    const { variable, value, part } = slot;
    const isMap = typeof part.type === "string" || part.type.kind === "map";
    if (!isRecord(value) || !isMap || !is.some((usage) => usage === part.usage)) return result;
    // A default that is looked into by another input is a table of what that input may be.
    if (key && !version.starts.invented.includes(variable)) return result;
    const names = [...(part.usage?.fields.keys() ?? []), ...(typeof sought === "string" ? [sought] : [])];
    const lacking = names.filter((name) => !Object.hasOwn(value, name));
    const added = Object.fromEntries(lacking.map((name) => [name, invent(fieldPart(part, name), random)]));
    return withSlot(space, result, slot, { ...value, ...added });
  }, inputs);
}

/** An invented text that a function hands to a provider becomes one that the provider takes. */
function allowed(failure: Failure, version: ModuleVersion, open: readonly string[], inputs: Inputs): Inputs {
  const { space, starts } = version;
  const [text] = allowedTextsOf(failure, version);
  if (text === undefined) return inputs;
  const invented = slotsIn(space, inputs, open).filter(
    ({ variable, value }) => typeof value === "string" && starts.isInvented(variable, value),
  );
  const argument = failure.refusal?.paths[0]?.split(".").at(-1) ?? "";
  const isNamedSo = ({ variable, path }: Slot): boolean => String(path.at(-1) ?? variable).includes(argument);
  const slot = invented.length === 1 ? invented[0] : invented.find(isNamedSo);
  return slot ? withSlot(space, inputs, slot, text) : inputs;
}

/** The same inputs if none of the failures is of such a kind. What the user passed stays as it is. */
export function evidentlyMended(
  failures: readonly Failure[],
  version: ModuleVersion,
  inputs: Inputs,
  random: Random,
): Inputs {
  const mended = failures.reduce((result, failure) => {
    const open = variablesBehind(failure, version).filter((name) => !Object.hasOwn(version.starts.given, name));
    const longer = lengthened(failure, version, open, withFiles(version, open, result, random), random);
    return allowed(failure, version, open, keyed(failure, version, open, longer, random));
  }, inputs);
  return sameData(mended, inputs) ? inputs : mended;
}
