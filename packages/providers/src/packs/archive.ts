import { readFileSync } from "node:fs";
import { zlib } from "@tfsim/core/lazy-libraries.js";
import type { Model } from "../knowledge/model.js";

type Section = "providers" | "resources" | "data" | "ephemeral";

interface Index {
  /** `SECTION.NAME`, in the order of the entries. */
  readonly names: readonly string[];
  readonly sizes: readonly number[];
}

const HEADER_BYTES = 4;
const inflate = <T>(bytes: Buffer): T => JSON.parse(zlib().brotliDecompressSync(bytes).toString());

/** A model whose entries are compressed one by one: the size of the index, the index, then the entries. */
export class Archive {
  readonly #index: Index;
  readonly #entries: Buffer;

  constructor(file: string) {
    const bytes = readFileSync(file);
    const indexEnd = HEADER_BYTES + bytes.readUInt32BE();
    this.#index = inflate(bytes.subarray(HEADER_BYTES, indexEnd));
    this.#entries = bytes.subarray(indexEnd);
  }

  namesIn(section: Section): string[] {
    return this.#index.names.flatMap((name) => (name.startsWith(`${section}.`) ? name.slice(section.length + 1) : []));
  }

  entry<S extends Section>(section: S, name: string): NonNullable<Model[S]>[string] | undefined {
    const { names, sizes } = this.#index;
    const position = names.indexOf(`${section}.${name}`);
    if (position < 0) return undefined;
    const start = sizes.slice(0, position).reduce((sum, size) => sum + size, 0);
    return inflate(this.#entries.subarray(start, start + (sizes[position] ?? 0)));
  }
}
