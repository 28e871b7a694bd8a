import type { Secrets } from "@tfsim/events/secrets.js";
import { givenTo } from "../load-setup.js";
import type { Flaw, Property } from "../properties/property.js";
import type { Setup } from "../search/setup.js";
import type { UnnamedFinding } from "./explain.js";
import type { Excerpt } from "./finding.js";
import { digestOf } from "./fingerprint.js";
import { lineOf, locationOf } from "./location.js";
import { writtenSecrets } from "./secrets.js";

function excerptOf({ range }: Flaw, secrets: Secrets): Excerpt {
  const { start, text: written } = lineOf(range);
  const text = secrets.conceal(written);
  const mark = { start: range.start - start, end: Math.min(range.end - start, text.length), label: "" };
  return { text, marks: text === written ? [mark] : [] };
}

/** The findings that the text of a module proves. They have no steps. */
export function inspected({ properties, versions: { current }, seed }: Setup): UnnamedFinding[] {
  const secrets = writtenSecrets(current, givenTo(current.configuration));
  const findingOf = ({ name: property, severity }: Property, flaw: Flaw): UnnamedFinding => {
    const { kind, subject, range, related = [] } = flaw;
    const summary = secrets.conceal(flaw.summary);
    return {
      property,
      severity,
      summary,
      detail: secrets.conceal(flaw.detail),
      ...locationOf(range),
      also: related.filter((other) => other !== range).map(locationOf),
      assumes: [],
      needsLifecycle: false,
      cause: [`${property} ${kind}`],
      fingerprint: digestOf([range.file.name, property, kind, secrets.conceal(subject)]),
      alsoFingerprints: [],
      scenario: { description: `${property}: ${summary}`, seed, steps: [] },
      explanation: { steps: [], shrunkFrom: 0, excerpt: excerptOf(flaw, secrets), causes: [], advice: flaw.advice },
    };
  };
  return properties.flatMap((property) => property.inspect?.(current).map((flaw) => findingOf(property, flaw)) ?? []);
}
