/** Offsets into a text, the end excluded. */
export type Stretch = readonly [start: number, end: number];

/** A shorter phrase is not sought at all: it would match all over any text. */
export const SHORTEST_PHRASE = 3;
/** A shorter phrase counts only as a whole word, and less of a phrase than this is not found beside a cut. */
const SHORTEST_PART = 6;

const CUT = "…";
const WORD_CHARACTER = /\w/;
/** White space, written out or escaped, and any other escape, however many times its backslash was doubled. */
const SPELLING = /(?:\s|\\+(?:[nrt]|u000[9ad]))+|\\+(?:u([\da-fA-F]{4})|x([\da-fA-F]{2}))?/g;

function plainPiece(written: string, unicode?: string, byte?: string): string {
  const hex = unicode ?? byte;
  if (hex !== undefined) return String.fromCharCode(Number.parseInt(hex, 16));
  return /[^\\]/.test(written) ? " " : "";
}

/** Offsets must not move, so the few capitals whose small letter is longer stay. */
function smallLetter(capital: string): string {
  const small = capital.toLowerCase();
  return small.length === capital.length ? small : capital;
}

/** The same for every way to escape, indent or capitalise a text. */
const plain = (text: string): string => text.replace(SPELLING, plainPiece).replace(/\p{Lu}/gu, smallLetter);

/** For each character of `plain(text)`, and for its end, where that starts in `text`. */
function offsetsIn(text: string): number[] {
  const offsets: number[] = [];
  let at = 0;
  for (const { 0: written, 1: unicode, 2: byte, index } of text.matchAll(SPELLING)) {
    while (at < index) offsets.push(at++);
    if (plainPiece(written, unicode, byte) !== "") offsets.push(at);
    at += written.length;
  }
  while (at <= text.length) offsets.push(at++);
  return offsets;
}

function* placesOf(part: string, text: string): Generator<number> {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) yield at;
}

const isWholeWord = (text: string, start: number, end: number): boolean =>
  !WORD_CHARACTER.test(text.charAt(start - 1)) && !WORD_CHARACTER.test(text.charAt(end));

/** Finds any of many phrases in a text, even one that was escaped, indented, put in capitals or cut short with "…". */
export class PhraseFinder {
  readonly #phrases = new Set<string>();
  readonly #lengthsByOpening = new Map<string, Set<number>>();

  add(written: string): void {
    const phrase = plain(written);
    if (phrase.length < SHORTEST_PHRASE) return;
    this.#phrases.add(phrase);
    const opening = phrase.slice(0, SHORTEST_PHRASE);
    this.#lengthsByOpening.set(opening, (this.#lengthsByOpening.get(opening) ?? new Set<number>()).add(phrase.length));
  }

  /** In the order of their starts. They may overlap. */
  stretchesIn(written: string): Stretch[] {
    if (this.#phrases.size === 0) return [];
    const text = plain(written);
    const found = [...this.#whole(text), ...this.#cutShort(text)];
    if (found.length === 0) return found;
    const offsets = offsetsIn(written);
    return found
      .map(([start, end]): Stretch => [offsets[start] as number, offsets[end] as number])
      .sort(([a], [b]) => a - b);
  }

  *#whole(text: string): Generator<Stretch> {
    for (let start = 0; start + SHORTEST_PHRASE <= text.length; start++) {
      for (const length of this.#lengthsByOpening.get(text.slice(start, start + SHORTEST_PHRASE)) ?? []) {
        const end = start + length;
        if (end > text.length || !this.#phrases.has(text.slice(start, end))) continue;
        if (length >= SHORTEST_PART || isWholeWord(text, start, end)) yield [start, end];
      }
    }
  }

  /** The start of a phrase before a cut, and the end of one after it. */
  *#cutShort(text: string): Generator<Stretch> {
    for (const cut of placesOf(CUT, text)) {
      const before = text.slice(Math.max(cut - SHORTEST_PART, 0), cut);
      const after = text.slice(cut + 1, cut + 1 + SHORTEST_PART);
      for (const phrase of this.#phrases) {
        for (const at of before.length === SHORTEST_PART ? placesOf(before, phrase) : []) {
          if (text.endsWith(phrase.slice(0, at + SHORTEST_PART), cut)) yield [cut - at - SHORTEST_PART, cut];
        }
        for (const at of after.length === SHORTEST_PART ? placesOf(after, phrase) : []) {
          if (text.startsWith(phrase.slice(at), cut + 1)) yield [cut + 1, cut + 1 + phrase.length - at];
        }
      }
    }
  }
}
