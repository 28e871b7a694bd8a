import { fileURLToPath } from "node:url";

/** A file that ships with tfsim. This source file and every bundle lie three folders below the package's root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../../${relative}`, import.meta.url));
}
