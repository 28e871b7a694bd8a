import { Draws } from "../../generic/draws.js";
import type { Context } from "../../knowledge/pack.js";
import { MAX_LENGTH } from "./random-string.js";

const words = (text: string): readonly string[] => text.split(" ");

const ADVERBS = words("barely boldly calmly fairly gently gladly mostly neatly oddly quietly rarely really truly very");

const ADJECTIVES = words("able brave bright clever eager fair happy keen kind lively merry neat proud quick tidy wise");

const PLACES = words(
  "bank barn bush cave cliff coast creek dune fern field forest frost glen grass heath hedge " +
    "hill lake marsh meadow moon moor moss pine pond reed reef river rock sand snow wood",
);

const ANIMALS = words(
  "bear carp crab crow deer dove duck finch fish frog goat goose gull hare hawk heron " +
    "lark lynx mole moth mouse newt otter seal shrew snail stork swan toad vole wolf wren",
);

/** The last word steps through every pair of place and animal, so that no two of a run's first 1,024 objects share it. */
export function petName(length: number, { seed, object, below }: Context): string[] {
  const pair = new Draws(seed, 0).word() + object * 613;
  const name = `${PLACES[pair % PLACES.length]}${ANIMALS[Math.floor(pair / PLACES.length) % ANIMALS.length]}`;
  if (length === 1) return [name];
  const pick = (from: readonly string[]): string => from[below(from.length)] as string;
  return [...Array.from({ length: Math.min(length, MAX_LENGTH) - 2 }, () => pick(ADVERBS)), pick(ADJECTIVES), name];
}
