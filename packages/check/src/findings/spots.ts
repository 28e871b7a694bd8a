import { posix } from "node:path";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { outlineOf } from "@tfsim/core/syntax/outline.js";
import type { Finding } from "./finding.js";
import { locationOf } from "./location.js";

/** One line that a finding is about, named in a way that does not depend on which stack reached it. */
export interface Spot {
  readonly file: string | null;
  readonly line: number | null;
  /** The top-level block that holds the line. */
  readonly block: string | undefined;
  /** Of what failed, with the calls that lead to it and without keys. */
  readonly address: string | undefined;
  /** Where the text alone shows it: what tells that flaw from the others of its property, in whichever file. */
  readonly flaw?: string;
  /** The folder, from the module that was checked, within which `fingerprint` tells it from all others. */
  readonly folder: string;
  readonly fingerprint: string;
}

/** `fingerprintIn` gives the fingerprint that it would have if its file had this name. */
export function spotAt(
  range: SourceRange | undefined,
  address: string | undefined,
  fingerprintIn: (fileName: string | undefined) => string,
): Spot {
  const holds = ({ start, end }: SourceRange): boolean =>
    range !== undefined && start <= range.start && range.start < end;
  return {
    ...(range ? locationOf(range) : { file: null, line: null }),
    block: range && outlineOf(range.file).blocks.find((block) => holds(block.range))?.name,
    address: address && withoutKeys(address),
    folder: range ? posix.dirname(range.file.name) : ".",
    fingerprint: fingerprintIn(range && posix.basename(range.file.name)),
  };
}

export const isAt = (one: Pick<Spot, "file" | "line">, other: Pick<Spot, "file" | "line">): boolean =>
  one.file === other.file && one.line === other.line;

/** The finding with only these of its spots, or nothing if there are none. */
export function narrowed(finding: Finding, spots: readonly Spot[]): Finding | undefined {
  const lead = spots.find((spot) => isAt(spot, finding)) ?? spots[0];
  if (!lead || spots.length === finding.spots.length) return lead && finding;
  const isDropped = (place: Pick<Spot, "file" | "line">): boolean =>
    finding.spots.some((spot) => isAt(spot, place)) && !spots.some((spot) => isAt(spot, place));
  const also = finding.also.filter((place) => !isDropped(place) && !isAt(place, lead));
  const explanation = isAt(lead, finding)
    ? finding.explanation
    : { ...finding.explanation, excerpt: undefined, causes: [] };
  return { ...finding, file: lead.file, line: lead.line, also, spots, explanation };
}
