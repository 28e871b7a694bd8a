import type { UnnamedFinding } from "./explain.js";
import type { Finding } from "./finding.js";

const SEVERITIES = ["error", "warning", "note"];

function by<T>(keysOf: (item: T) => readonly (string | number)[]): (a: T, b: T) => number {
  return (a, b) => {
    const [left, right] = [keysOf(a), keysOf(b)];
    const index = left.findIndex((key, at) => key !== right[at]);
    return index < 0 ? 0 : (left[index] as string) < (right[index] as string) ? -1 : 1;
  };
}

const simplestFirst = by<UnnamedFinding>(({ severity, scenario }) => {
  const text = JSON.stringify(scenario.steps);
  return [SEVERITIES.indexOf(severity), scenario.steps.length, text.length, text];
});

const inReadingOrder = by<UnnamedFinding>(({ severity, file, line, fingerprint }) => [
  SEVERITIES.indexOf(severity),
  file ?? "",
  line ?? 0,
  fingerprint,
]);

/** The error, its remedy and its line, without the names of variables and blocks. */
function formOf({
  property,
  severity,
  summary,
  fingerprint,
  explanation: { excerpt, advice },
}: UnnamedFinding): string {
  const anonymous = (text: string): string => text.replace(/(\.[\w-]+)+|^\s*resource .*/g, "").replace(/\s+/g, "");
  const error = property.endsWith("-succeeds") ? summary : "";
  return excerpt ? [property, severity, error, advice, anonymous(excerpt.text)].join("\n") : fingerprint;
}

/** One finding for each fingerprint, in an order and under names that do not depend on which came first. */
export function ranked(found: readonly UnnamedFinding[]): Finding[] {
  const kept = new Map<string, UnnamedFinding>();
  for (const finding of found.toSorted(simplestFirst)) {
    const best = kept.get(finding.fingerprint) ?? finding;
    const { file, line } = finding;
    const places = [...best.also, ...finding.also, ...(file === null || line === null ? [] : [{ file, line }])];
    const also = new Map(places.filter((place) => place.line !== best.line).map((place) => [place.line, place]));
    kept.set(finding.fingerprint, { ...best, also: [...also.values()].sort((a, b) => a.line - b.line) });
  }
  const leaders = new Map<string, string>();
  const counts = new Map<string, number>();
  return [...kept.values()].sort(inReadingOrder).map((finding) => {
    const stem =
      finding.property
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .slice(0, 80)
        .replace(/^-|-$/g, "") || "property";
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const name = `${stem}-${counts.get(stem)}`;
    const { roots, ...shown } = finding;
    const traits = [...roots.map((root) => `${finding.severity} ${root}`), formOf(finding)];
    const [like] = traits.flatMap((trait) => leaders.get(trait) ?? []);
    for (const trait of traits) if (!leaders.has(trait)) leaders.set(trait, like ?? name);
    return { name, ...shown, ...(like !== undefined && { like }) };
  });
}
