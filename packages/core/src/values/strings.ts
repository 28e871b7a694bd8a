/** Moves surrogates above the rest of the basic plane, where the code points that they stand for sort. */
const codePointRank = (unit: number): number => (unit >= 0xe000 ? unit - 0x800 : unit >= 0xd800 ? unit + 0x2000 : unit);

/** Terraform's order: by UTF-8 bytes, which is by code points. */
export function compareStrings(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let position = 0; position < shared; position++) {
    const leftUnit = left.charCodeAt(position);
    const rightUnit = right.charCodeAt(position);
    if (leftUnit !== rightUnit) return codePointRank(leftUnit) - codePointRank(rightUnit);
  }
  return left.length - right.length;
}

const MAY_COMBINE = /[\u0300-\uffff]/;

/** Every string value is in this form (NFC). */
export function normalize(text: string): string {
  return MAY_COMBINE.test(text) ? text.normalize("NFC") : text;
}

const ESCAPED = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const NAMED_ESCAPES = new Map(
  Array.from('\x07\b\f\n\r\t\v"\\', (character, position) => [character, `\\${'abfnrtv"\\'[position]}`]),
);

/** In double quotes, with everything unprintable escaped, as Go's `%q` does. */
export function quote(text: string): string {
  const escaped = text.replace(ESCAPED, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x80 ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
    return NAMED_ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, "0")}`;
  });
  return `"${escaped}"`;
}

/** At most `room` characters of a text, and then an ellipsis. It never ends on half of a surrogate pair. */
export function shortened(text: string, room: number): string {
  return text.length > room ? `${text.slice(0, room).replace(/\p{Cs}$/u, "")}…` : text;
}
