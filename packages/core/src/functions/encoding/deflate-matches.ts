// Finds the repeats that Go's compressor finds at its default level.

/** A byte as it is, or a copy of earlier bytes. */
export type Token = number | { readonly length: number; readonly distance: number };

const WINDOW = 32768;
const MIN_LENGTH = 4;
const MAX_LENGTH = 258;
/** A copy of the least length pays for itself only from this near. */
const NEAR = 4096;
/** A copy this long is taken without looking for a longer one at the next byte. */
const LAZY_LENGTH = 16;
/** A copy this long ends the search. */
const AMPLE_LENGTH = 128;
const MAX_CANDIDATES = 128;
const HASH_BITS = 17;
const HASH_MULTIPLIER = 0x1e35a7bd;

export function* tokensOf(bytes: Buffer): Generator<Token> {
  const latestByHash = new Map<number, number>();
  const earlier = new Int32Array(Math.min(bytes.length, WINDOW));
  let indexed = 0;

  function indexThrough(last: number): void {
    for (; indexed <= last; indexed++) {
      const hash = Math.imul(bytes.readUInt32BE(indexed), HASH_MULTIPLIER) >>> (32 - HASH_BITS);
      earlier[indexed % WINDOW] = latestByHash.get(hash) ?? -1;
      latestByHash.set(hash, indexed);
    }
  }

  function longestCopy(position: number): Exclude<Token, number> | undefined {
    const most = Math.min(MAX_LENGTH, bytes.length - position);
    if (most < MIN_LENGTH) return undefined;
    indexThrough(position);
    let best: Exclude<Token, number> | undefined;
    let from = earlier[position % WINDOW] ?? -1;
    for (let tries = MAX_CANDIDATES; tries > 0 && from >= Math.max(position - WINDOW, 0); tries--) {
      const distance = position - from;
      let length = 0;
      while (length < most && bytes[from + length] === bytes[position + length]) length++;
      if (length > (best?.length ?? 0) && length >= MIN_LENGTH + (distance > NEAR ? 1 : 0)) best = { length, distance };
      if (distance === WINDOW || (best && best.length >= Math.min(AMPLE_LENGTH, most))) break;
      from = earlier[from % WINDOW] ?? -1;
    }
    return best;
  }

  for (let position = 0, copy = longestCopy(0); position < bytes.length; ) {
    const next = copy && copy.length >= LAZY_LENGTH ? undefined : longestCopy(position + 1);
    if (copy && copy.length >= (next?.length ?? 0)) {
      yield copy;
      position += copy.length;
      copy = longestCopy(position);
    } else {
      yield bytes.readUInt8(position++);
      copy = next;
    }
  }
}
