import type { Property } from "./property.js";

declare global {
  interface ImportMeta {
    /** Vitest and scripts/build.mjs turn it into an import of each file. */
    glob<T>(pattern: string, options: { eager: true }): Readonly<Record<string, T>>;
  }
}

export const BUILT_IN: readonly Property[] = Object.values(
  import.meta.glob<{ readonly property: Property }>("./built-in/*.ts", { eager: true }),
).map(({ property }) => property);
