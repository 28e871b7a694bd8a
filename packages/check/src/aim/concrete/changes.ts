// Small edits of a value, each of which makes one test of it pass and may leave the others as they are.

import type { Json } from "@tfsim/core/values/json.js";
import { textMatching } from "@tfsim/providers/forms/matching.js";
import { isList, isRecord } from "../../inputs/data.js";
import { elementPart, type InputPart, invent, keyPart } from "../../inputs/invent.js";
import { sibling } from "../../inputs/mutate.js";
import type { Random } from "../../random.js";

export type Change = (current: Json, part: InputPart) => Json;

const MOST_ELEMENTS = 24;
const MOST_CHARACTERS = 4096;

const textIn = (value: Json, part: InputPart, random: Random): string =>
  String(value || invent({ ...part, type: "string" }, random));

/** The text with `piece` where `substr` reads. */
export function spliced(text: string, offset: number, length: number, piece: string): string {
  const start = offset < 0 ? Math.max(0, text.length + offset) : Math.min(offset, MOST_CHARACTERS);
  return text.slice(0, start).padEnd(start, "x") + piece + (length < 0 ? "" : text.slice(start + length));
}

/** The piece is added, or takes the place of as many characters. */
export function holding(piece: string, where: "start" | "end" | "anywhere", random: Random): Change {
  return (current, part) => {
    const text = textIn(current, part, random);
    const dropped = random.chance(0.5) && piece.length < text.length ? piece.length : 0;
    const last = text.length - dropped;
    return spliced(text, { start: 0, end: last, anywhere: random.between(0, last) }[where], dropped, piece);
  };
}

/** A pattern may describe the whole text, or only something that it must hold. */
export function matching(pattern: string, random: Random): Change {
  return (current, part) => {
    const bare = pattern.replace(/^(\(\?\w+\))?\^?(.*?)(?:(?<!\\)\$)?$/s, "$1^(?:$2)$$");
    const piece = textMatching(bare, random.between(0, 2 ** 30));
    if (piece === undefined) return current;
    const [isHeldAtStart, isHeldAtEnd] = [pattern.startsWith("^"), pattern.endsWith("$")];
    if ((isHeldAtStart && isHeldAtEnd) || random.chance(0.25)) return piece;
    return holding(piece, isHeldAtStart ? "start" : isHeldAtEnd ? "end" : "anywhere", random)(current, part);
  };
}

/** A text grows by one of its own characters, which a pattern that it matches is likely to allow. */
export function resized(size: number, random: Random): Change {
  return (current, part) => {
    if (!(size >= 0)) return current;
    const value = current ?? invent(part, random);
    if (isList(value) || isRecord(value)) {
      const items = Object.values(value).slice(0, size);
      while (items.length < Math.min(size, MOST_ELEMENTS)) items.push(sibling(items, elementPart(part), random));
      const keys = Object.keys(value);
      return isList(value) ? items : Object.fromEntries(items.map((item, at) => [keys[at] ?? `key${at}`, item]));
    }
    const text = textIn(value, part, random);
    const lacking = Math.min(size, MOST_CHARACTERS) - text.length;
    if (lacking < 0) return spliced(text, random.between(0, size), -lacking, "");
    const at = random.between(0, text.length - 1);
    return spliced(text, at, 0, text.charAt(at).repeat(lacking));
  };
}

export function renamed(key: string, change: Change): Change {
  return (record, part) => {
    if (!isRecord(record)) return record;
    const name = String(change(key, keyPart(part)));
    return Object.fromEntries(Object.entries(record).map(([other, item]) => [other === key ? name : other, item]));
  };
}
