import { createRequire } from "node:module";

// Most modules need none of these, and the engine is synchronous, so each is required on first use.

function onFirstUse<Library>(name: string): () => Library {
  let library: Library | undefined;
  return () => {
    library ??= createRequire(import.meta.url)(name) as Library;
    return library;
  };
}

export const bcryptjs = onFirstUse<typeof import("bcryptjs")>("bcryptjs");
export const crypto = onFirstUse<typeof import("node:crypto")>("node:crypto");
export const csvParse = onFirstUse<typeof import("csv-parse/sync")>("csv-parse/sync");
export const diff = onFirstUse<typeof import("diff")>("diff");
export const fastCheck = onFirstUse<typeof import("fast-check")>("fast-check");
export const picomatch = onFirstUse<typeof import("picomatch")>("picomatch");
export const re2js = onFirstUse<typeof import("re2js")>("re2js");
export const v8 = onFirstUse<typeof import("node:v8")>("node:v8");
export const yaml = onFirstUse<typeof import("yaml")>("yaml");
export const zlib = onFirstUse<typeof import("node:zlib")>("node:zlib");
