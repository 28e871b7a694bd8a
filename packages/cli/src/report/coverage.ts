import type { Coverage, WhyUnreached } from "@tfsim/check/search/coverage.js";
import { counted, listed } from "../text/wording.js";
import { placeOf } from "./finding-text.js";

const REASONS: readonly (readonly [WhyUnreached | undefined, string])[] = [
  ["impossible", ", since no inputs can lead there"],
  ["fails", ", since the inputs that lead there fail or are declined"],
  ["not-followed", ", since the solver cannot follow what that depends on"],
  [undefined, ""],
];

function byReason(heading: string, missed: readonly { name: string; why?: WhyUnreached | undefined }[]): string[] {
  return REASONS.flatMap(([reason, clause]) => {
    const names = new Set(missed.filter(({ why }) => why === reason).map(({ name }) => name));
    return names.size > 0 ? `${heading}${clause}: ${listed([...names])}.` : [];
  });
}

function proofLines({ references, proved }: Coverage): string[] {
  const rest = references - proved;
  const sampled = rest > 0 ? `; ${rest} ${rest === 1 ? "was" : "were"} sampled` : "";
  return references > 0 ? [`${proved} of ${counted(references, "reference")} cannot fail${sampled}.`] : [];
}

export function coverageLines(coverage: Coverage): string[] {
  const { resources, created, replaced, destroyed, branches, branchesTaken, whyNeverCreated } = coverage;
  return [
    `Of ${counted(resources, "resource")}: ${created} created, ${replaced} replaced, ${destroyed} destroyed.` +
      (branches > 0 ? ` Branches taken: ${branchesTaken} of ${branches}.` : ""),
    ...proofLines(coverage),
    ...byReason(
      "Never created",
      coverage.neverCreated.map((name) => ({ name, why: whyNeverCreated[name] })),
    ),
    ...byReason(
      "Conditions not met",
      coverage.neverTaken.map((it) => ({ name: `${placeOf(it)} never ${it.when}`, why: it.why })),
    ),
  ];
}
