import { crc32 } from "node:zlib";

const OPENING = ',"sum":"';
export const SEAL_LENGTH = ',"sum":"01234567"}'.length;

function hexAt(line: string, start: number): number {
  let value = 0;
  for (let index = start; index < start + 8; index++) {
    const code = line.charCodeAt(index);
    const digit = code >= 48 && code <= 57 ? code - 48 : code >= 97 && code <= 102 ? code - 87 : Number.NaN;
    value = value * 16 + digit;
  }
  return value;
}

export function isSealed(line: string): boolean {
  return line.startsWith(OPENING, line.length - SEAL_LENGTH) && line.endsWith('"}');
}

/** Each line ends with the CRC-32 of all the text so far, seals and line ends apart. It shows accidents, not forgery. */
export class ChecksumChain {
  #sum = 0;

  /** `open` is a JSON object without its closing brace. */
  seal(open: string): string {
    this.#sum = crc32(open, this.#sum);
    return `${open}${OPENING}${this.#sum.toString(16).padStart(8, "0")}"}`;
  }

  /** Whether this is the line that comes next. */
  accepts(line: string): boolean {
    if (!isSealed(line)) return false;
    this.#sum = crc32(line.slice(0, -SEAL_LENGTH), this.#sum);
    return this.#sum === hexAt(line, line.length - SEAL_LENGTH + OPENING.length);
  }
}
