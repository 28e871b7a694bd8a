import { cached } from "@tfsim/core/cached.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { givenTo } from "../load-setup.js";
import type { Flaw, Property } from "../properties/property.js";
import type { Setup } from "../search/setup.js";
import type { UnnamedFinding } from "./explain.js";
import type { Excerpt } from "./finding.js";
import { digestOf } from "./fingerprint.js";
import { lineOf, locationOf } from "./location.js";
import { writtenSecrets } from "./secrets.js";
import { spotAt } from "./spots.js";

function excerptOf({ range }: Flaw, secrets: Secrets): Excerpt {
  const { start, text: written } = lineOf(range);
  const text = secrets.conceal(written);
  const mark = { start: range.start - start, end: Math.min(range.end - start, text.length), label: "" };
  return { text, marks: text === written ? [mark] : [] };
}

const secretsOf = cached((version: ModuleVersion) => writtenSecrets(version, givenTo(version.configuration)));

export function findingOfFlaw(
  { versions, seed }: Setup,
  { name: property, severity }: Pick<Property, "name" | "severity">,
  flaw: Flaw,
): UnnamedFinding {
  const secrets = secretsOf(versions.current);
  const { kind, subject, range, related = [] } = flaw;
  const summary = secrets.conceal(flaw.summary);
  const fingerprintIn = (file?: string): string => digestOf([file, property, kind, secrets.conceal(subject)]);
  return {
    property,
    severity: flaw.isHarmless ? "note" : severity,
    summary,
    detail: secrets.conceal(flaw.detail),
    ...locationOf(range),
    also: related.filter((other) => other !== range).map(locationOf),
    assumes: [],
    needsLifecycle: false,
    cause: [`${property} ${kind}`],
    fingerprint: fingerprintIn(range.file.name),
    spots: [{ ...spotAt(range, undefined, fingerprintIn), flaw: fingerprintIn() }],
    alsoFingerprints: [],
    scenario: { description: `${property}: ${summary}`, seed, steps: [] },
    explanation: { steps: [], shrunkFrom: 0, excerpt: excerptOf(flaw, secrets), causes: [], advice: flaw.advice },
  };
}

/** The findings that the text of a module proves. They have no steps. */
export function inspected(setup: Setup): UnnamedFinding[] {
  return setup.properties.flatMap(
    (property) => property.inspect?.(setup.versions.current).map((flaw) => findingOfFlaw(setup, property, flaw)) ?? [],
  );
}
