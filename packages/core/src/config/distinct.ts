import type { Diagnostic } from "../diagnostics.js";

/** A module that is called twice would otherwise have each of its mistakes reported twice. */
export function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ summary, detail, range }: Diagnostic): string =>
    JSON.stringify([summary, detail, range?.file.name, range?.start]);
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}
