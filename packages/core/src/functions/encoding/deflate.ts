import { type Token, tokensOf } from "./deflate-matches.js";
import { type Bits, codeLengths, encoderOf, tally } from "./huffman.js";

// RFC 1951, with the choices that Go makes. zlib makes others, and `base64gzip` must give what real state holds.

const TOKENS_PER_BLOCK = 16384;
const MAX_STORED_BYTES = 65535;
const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const LONGEST_LENGTH_CODE = 7;
const LENGTH_CODE_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED_LITERALS = Array.from({ length: 288 }, (_, at) => (at < 144 ? 8 : at < 256 ? 9 : at < 280 ? 7 : 8));
const FIXED_DISTANCES = new Array<number>(30).fill(5);

interface Coded {
  readonly symbol: number;
  readonly extra: Bits;
}

const plain = (symbol: number): Coded => ({ symbol, extra: [0, 0] });

/** The symbol for a value's leading bits, and the bits that follow them. */
function bucket(first: number, value: number, leadingBits: number): Coded {
  const extraBits = Math.max(31 - Math.clz32(value) - leadingBits, 0);
  return {
    symbol: first + (extraBits << leadingBits) + (value >> extraBits),
    extra: [value % 2 ** extraBits, extraBits],
  };
}

function coded(token: Token): [literal: Coded, distance?: Coded] {
  if (typeof token === "number") return [plain(token)];
  return [token.length === 258 ? plain(285) : bucket(257, token.length - 3, 2), bucket(0, token.distance - 1, 1)];
}

function runLengthCoded(lengths: readonly number[]): Coded[] {
  const runs: Coded[] = [];
  for (let at = 0; at < lengths.length; ) {
    const length = lengths[at] ?? 0;
    let count = 1;
    while (count < (length === 0 ? 138 : 6) && lengths[at + count] === length) count++;
    if (count < 3 || (length !== 0 && lengths[at - 1] !== length)) count = 1;
    if (count === 1) runs.push(plain(length));
    else if (length !== 0) runs.push({ symbol: 16, extra: [count - 3, 2] });
    else runs.push(count < 11 ? { symbol: 17, extra: [count - 3, 3] } : { symbol: 18, extra: [count - 11, 7] });
    at += count;
  }
  return runs;
}

const throughLastUsed = (lengths: readonly number[], least: number): number[] =>
  lengths.slice(0, Math.max(lengths.findLastIndex(Boolean) + 1, least));

function dynamicHeader(literals: readonly number[], distances: readonly number[]): Bits[] {
  const runs = runLengthCoded([...literals, ...distances]);
  const lengths = codeLengths(
    tally(
      runs.map(({ symbol }) => symbol),
      LENGTH_CODE_ORDER.length,
    ),
    LONGEST_LENGTH_CODE,
  );
  const listed = throughLastUsed(
    LENGTH_CODE_ORDER.map((symbol) => lengths[symbol] ?? 0),
    4,
  );
  const encode = encoderOf(lengths);
  return [
    [4, 3],
    [literals.length - 257, 5],
    [distances.length - 1, 5],
    [listed.length - 4, 4],
    ...listed.map((length): Bits => [length, 3]),
    ...runs.flatMap(({ symbol, extra }) => [encode(symbol), extra]),
  ];
}

const sizeOf = (bits: readonly Bits[]): number => bits.reduce((size, [, count]) => size + count, 0);

/** With the fixed code or with one of its own, whichever is smaller. */
function compressedBlock(tokens: readonly Token[]): { bits: Bits[]; size: number } {
  const pairs = [...tokens, END_OF_BLOCK].map(coded);
  const copies = pairs.flatMap(([, distance]) => distance?.symbol ?? []);
  const lengthsFor = (symbols: number[], size: number) =>
    throughLastUsed(codeLengths(tally(symbols, size), LONGEST_CODE), 1);
  const ownLiterals = lengthsFor(
    pairs.map(([{ symbol }]) => symbol),
    FIXED_LITERALS.length,
  );
  const ownDistances = lengthsFor(copies.length > 0 ? copies : [0], FIXED_DISTANCES.length);
  const written = (header: Bits[], literals: readonly number[], distances: readonly number[]) => {
    const [literalCode, distanceCode] = [encoderOf(literals), encoderOf(distances)];
    const bits = [...header];
    for (const [literal, distance] of pairs) {
      bits.push(literalCode(literal.symbol), literal.extra);
      if (distance) bits.push(distanceCode(distance.symbol), distance.extra);
    }
    // A block with no copy is weighed as if it had one.
    return { bits, size: sizeOf(bits) + (copies.length > 0 ? 0 : distanceCode(0)[1]) };
  };
  const fixed = written([[2, 3]], FIXED_LITERALS, FIXED_DISTANCES);
  const own = written(dynamicHeader(ownLiterals, ownDistances), ownLiterals, ownDistances);
  return own.size < fixed.size ? own : fixed;
}

class BitWriter {
  readonly chunks: Uint8Array[] = [];
  #pending = 0;
  #count = 0;

  write(bits: readonly Bits[]): void {
    const bytes: number[] = [];
    for (const [value, count] of bits) {
      this.#pending |= value << this.#count;
      for (this.#count += count; this.#count >= 8; this.#count -= 8, this.#pending >>>= 8) bytes.push(this.#pending);
    }
    this.chunks.push(Uint8Array.from(bytes));
  }

  storedBlock(bytes: Uint8Array, last: boolean): void {
    const padding = (13 - this.#count) % 8;
    this.write([
      [Number(last), 3 + padding],
      [bytes.length, 16],
      [MAX_STORED_BYTES - bytes.length, 16],
    ]);
    this.chunks.push(bytes);
  }
}

/** Flushed and then closed, each of which adds an empty block. */
export function deflate(bytes: Buffer): Buffer {
  const writer = new BitWriter();
  let tokens: Token[] = [];
  let [start, end] = [0, 0];
  for (const token of tokensOf(bytes)) {
    end += typeof token === "number" ? 1 : token.length;
    if (tokens.push(token) < TOKENS_PER_BLOCK && end < bytes.length) continue;
    const { bits, size } = compressedBlock(tokens);
    if (end - start <= MAX_STORED_BYTES && (end - start + 5) * 8 < size)
      writer.storedBlock(bytes.subarray(start, end), false);
    else writer.write(bits);
    [tokens, start] = [[], end];
  }
  for (const last of [false, true]) writer.storedBlock(new Uint8Array(), last);
  return Buffer.concat(writer.chunks);
}
