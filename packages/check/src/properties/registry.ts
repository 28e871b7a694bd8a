import type { Property } from "./property.js";

declare global {
  interface ImportMeta {
    /** Vitest and scripts/build.mjs turn it into an import of each file. */
    glob<T>(pattern: string, options: { eager: true }): Readonly<Record<string, T>>;
  }
}

// With a type argument, vitest would not see the call, and would cache the list of files.
const files: Readonly<Record<string, { readonly property: Property }>> = import.meta.glob("./built-in/*.ts", {
  eager: true,
});

export const BUILT_IN: readonly Property[] = Object.values(files).map(({ property }) => property);
