// Compresses a model from `tfsim learn` into a pack, type by type. packages/providers/src/packs/archive.ts reads it.
// Usage: node scripts/pack-model.mjs MODEL PACK
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const [modelFile, packFile] = process.argv.slice(2);
const model = JSON.parse(readFileSync(modelFile, "utf8"));
const compress = (json) => brotliCompressSync(JSON.stringify(json), { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } });

const entries = ["providers", "resources", "data", "ephemeral"].flatMap((section) =>
  Object.entries(model[section]).map(([name, entry]) => ({ name: `${section}.${name}`, bytes: compress(entry) })),
);
const index = compress({ names: entries.map(({ name }) => name), sizes: entries.map(({ bytes }) => bytes.length) });
const header = Buffer.alloc(4);
header.writeUInt32BE(index.length);
writeFileSync(packFile, Buffer.concat([header, index, ...entries.map(({ bytes }) => bytes)]));
