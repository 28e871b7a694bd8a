/** Scatters 32-bit words one to one. */
function scatter(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return (second ^ (second >>> 16)) >>> 0;
}

const GOLDEN_RATIO = 0x9e3779b9;

export const HEX = "0123456789abcdef";

/**
 * Made-up values for one object. Unlike those of a general generator, the nth words of two objects in one run always
 * differ, which is what makes ids unique without a record of those given out.
 */
export class Draws {
  #state: number | undefined;

  constructor(
    private readonly seed: number,
    private readonly object: number,
    /** Tells apart occasions with one seed and object. It is worked out only if something is drawn. */
    private readonly salt?: () => string,
  ) {}

  #start(): number {
    let state = scatter(this.seed >>> 0) ^ Math.floor(this.seed / 2 ** 32);
    const salt = this.salt?.() ?? "";
    for (let index = 0; index < salt.length; index++) state = scatter(state + salt.charCodeAt(index));
    return state;
  }

  word(): number {
    this.#state = ((this.#state ?? this.#start()) + GOLDEN_RATIO) | 0;
    return scatter(scatter(this.#state) + this.object);
  }

  below(limit: number): number {
    return limit <= 2 ** 32 ? this.word() % limit : (this.word() * 2 ** 21 + (this.word() >>> 11)) % limit;
  }

  characters(alphabet: string, length: number): string {
    let text = "";
    let rest = 0;
    let range = 0;
    while (text.length < length) {
      if (range < alphabet.length) [rest, range] = [this.word(), 2 ** 32];
      text += alphabet[rest % alphabet.length];
      rest = Math.floor(rest / alphabet.length);
      range /= alphabet.length;
    }
    return text;
  }

  uuid(): string {
    const hex = this.characters(HEX, 30);
    const variant = "89ab"[this.below(4)];
    return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-${variant}${hex.slice(15, 18)}-${hex.slice(18)}`;
  }
}
