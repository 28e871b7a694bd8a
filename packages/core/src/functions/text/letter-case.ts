import { limitScanned } from "../size.js";

// Terraform maps one code point to one, whatever stands around it, so that "ß" stays and a final "Σ" is "σ".

const NOT_ASCII = /[\u0080-\uffff]/;
const CASED = /\p{Changes_When_Casemapped}/gu;

function replaceEach(text: string, letters: RegExp, replace: (letter: string) => string): string {
  limitScanned(text.length);
  return text.replace(letters, replace);
}

const isOneCodePoint = (text: string): boolean => [...text].length === 1;

function upperOf(letter: string): string {
  const upper = letter.toUpperCase();
  if (isOneCodePoint(upper)) return upper;
  // A Greek vowel with an iota below has a capital of one code point too.
  const [vowel = "", ...accents] = letter.normalize("NFD");
  const composed = (vowel.toUpperCase() + accents.join("")).normalize();
  return accents.includes("\u0345") && isOneCodePoint(composed) ? composed : letter;
}

export const upper = (text: string): string =>
  NOT_ASCII.test(text) ? replaceEach(text, CASED, upperOf) : text.toUpperCase();

export const lower = (text: string): string =>
  NOT_ASCII.test(text)
    ? replaceEach(text, CASED, (letter) => [...letter.toLowerCase()][0] ?? letter)
    : text.toLowerCase();

const WORD_START = /(?<=^|[^\w\u0080-\u{10ffff}]|\p{White_Space})\p{Changes_When_Titlecased}/gu;
const TITLE_DIGRAPHS = ["ǅ", "ǈ", "ǋ", "ǲ"];

export const title = (text: string): string =>
  replaceEach(
    text,
    WORD_START,
    (letter) => TITLE_DIGRAPHS.find((digraph) => lower(digraph) === lower(letter)) ?? upperOf(letter),
  );
