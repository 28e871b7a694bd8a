import { gravityOf } from "../lifecycle/breach.js";
import { type Cause, isSameCause } from "./cause.js";
import type { UnnamedFinding } from "./explain.js";
import { type Finding, hasLifecycle } from "./finding.js";

function by<T>(keysOf: (item: T) => readonly (string | number)[]): (a: T, b: T) => number {
  return (a, b) => {
    const [left, right] = [keysOf(a), keysOf(b)];
    const index = left.findIndex((key, at) => key !== right[at]);
    return index < 0 ? 0 : (left[index] as string) < (right[index] as string) ? -1 : 1;
  };
}

const simplestFirst = by<UnnamedFinding>(({ severity, scenario }) => {
  const text = JSON.stringify(scenario.steps);
  return [gravityOf({ severity }), scenario.steps.length, text.length, text];
});

const inReadingOrder = by<UnnamedFinding>(
  ({ severity, needsLifecycle, unguarded, scenario, file, line, fingerprint }) => [
    gravityOf({ severity }),
    needsLifecycle ? 0 : unguarded ? 3 : hasLifecycle({ scenario }) ? 1 : 2,
    file ?? "",
    line ?? 0,
    fingerprint,
  ],
);

/** The findings with one fingerprint or rule as one: the simplest, with the lines of the others. */
function joined(alike: readonly UnnamedFinding[]): UnnamedFinding {
  const [best] = alike as [UnnamedFinding];
  const places = alike.flatMap(({ file, line, also }) =>
    file === null || line === null ? also : [{ file, line }, ...also],
  );
  const others = places.filter(({ file, line }) => file !== best.file || line !== best.line);
  const also = new Map(others.map((place) => [`${place.file}:${place.line}`, place]));
  return {
    ...best,
    also: [...also.values()].sort((a, b) => a.line - b.line),
    alsoFingerprints: [
      ...new Set(
        alike.flatMap(({ fingerprint, alsoFingerprints }) =>
          fingerprint === best.fingerprint ? alsoFingerprints : [fingerprint, ...alsoFingerprints],
        ),
      ),
    ].sort(),
    spots: [...new Map(alike.flatMap(({ spots }) => spots.map((it) => [JSON.stringify(it), it] as const))).values()],
    cause: alike.flatMap(({ cause }) => cause),
  };
}

export const fileNameOf = (property: string): string =>
  property
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 80)
    .replace(/^-|-$/g, "") || "property";

/**
 * One finding for each fingerprint, in an order and under names that do not depend on which came first. Each names
 * the first with the same cause and severity in `like`.
 */
export function mergeFindings(found: readonly UnnamedFinding[]): Finding[] {
  const groups = new Map<string, UnnamedFinding[]>();
  for (const finding of found.toSorted(simplestFirst)) {
    const key = finding.rule ?? finding.fingerprint;
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  const counts = new Map<string, number>();
  const earlier: { readonly cause: Cause; readonly finding: Finding }[] = [];
  for (const { cause, rule: _, ...shown } of [...groups.values()].map(joined).sort(inReadingOrder)) {
    const stem = fileNameOf(shown.property);
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const twin = earlier.find((it) => it.finding.severity === shown.severity && isSameCause(it.cause, cause))?.finding;
    const finding = { name: `${stem}-${counts.get(stem)}`, ...shown, ...(twin && { like: twin.like ?? twin.name }) };
    earlier.push({ cause, finding });
  }
  return earlier.map(({ finding }) => finding);
}
