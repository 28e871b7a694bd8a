// What a module's owners have said of its findings: in comments, and in the severities of tfsim.json.
import { modulesOf } from "@tfsim/core/config/module.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Site } from "@tfsim/core/flow/site.js";
import { nearestNameHint } from "@tfsim/core/nearest-name.js";
import { modelError } from "@tfsim/providers/knowledge/files/read-model.js";
import { entryOf, type Model } from "@tfsim/providers/knowledge/model.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { type Finding, hasLifecycle } from "../findings/finding.js";
import { type Location, locationOf } from "../findings/location.js";
import { narrowed, type Spot } from "../findings/spots.js";
import { gravityOf } from "../lifecycle/breach.js";
import type { Property } from "../properties/property.js";
import { BUILT_IN } from "../properties/registry.js";
import { keepsData } from "../rehearse/properties/keeps-data.js";
import { REHEARSED } from "../rehearse/properties/rehearsed.js";
import { type IgnoreComment, ignoreCommentsIn } from "./ignore-comments.js";

/** A `# tfsim:ignore` comment. */
export interface Ignore extends Location {
  readonly property: string;
  /**
   * `used`: it accepts a finding. `unused`: none matches it. The others accept nothing, for want of a reason, of a
   * property that exists, or of a block or an argument after the comment.
   */
  readonly status: "used" | "unused" | "no-reason" | "no-property" | "no-subject";
}

export interface Settled {
  readonly findings: readonly Finding[];
  /** Present when there are any. */
  readonly ignores?: readonly Ignore[];
  /** The properties whose severity is `off`. Present when there are any. */
  readonly switchedOff?: readonly string[];
}

type Named = Pick<Property, "name" | "severity">;

/** Throws an `InputError` if a severity is set for a property that there is not. */
export function checkSeverities(model: Model, own: readonly Pick<Property, "name">[] = []): void {
  const names = [...BUILT_IN, ...REHEARSED, ...own].map(({ name }) => name);
  const unknown = Object.keys(model.severity ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const reason = `there is no property ${JSON.stringify(unknown)}.${nearestNameHint(unknown, names)}`;
  throw modelError(model, ["severity", unknown], reason);
}

/** A guess stays short of an error, and what a graver property only notes stays a note. */
function graded(finding: Finding, model: Model, properties: readonly Named[]): Finding | undefined {
  const wanted = entryOf(model.severity, finding.property);
  if (wanted === "off") return undefined;
  const usual = properties.find(({ name }) => name === finding.property)?.severity;
  if (!wanted || (finding.severity === "note" && usual !== "note")) return finding;
  return { ...finding, severity: wanted === "error" && finding.assumes.length > 0 ? "warning" : wanted };
}

function flawOf({ property, reason, covers }: IgnoreComment, known: readonly Named[]): Ignore["status"] | undefined {
  if (!known.some(({ name }) => name === property)) return "no-property";
  if (!/[\p{L}\d]/u.test(reason)) return "no-reason";
  return covers ? undefined : "no-subject";
}

const callsTo = ({ caller }: Site): Location[] =>
  caller ? [locationOf(caller.call.range), ...callsTo(caller.site)] : [];

/**
 * `tried` are the properties that were looked at, so that a comment for one of them that matches nothing is stale.
 * A comment in a called module may be there for another caller, so it is told only when it is used. `own` holds any
 * properties of the user's.
 */
export function settle(
  found: readonly Finding[],
  configuration: Configuration,
  tried: readonly Named[],
  own: readonly Named[] = [],
): Settled {
  const { module, model } = configuration;
  const known = [...BUILT_IN, ...REHEARSED, ...own];
  const comments = [...modulesOf(module)].flatMap(({ files }) => files.flatMap(ignoreCommentsIn));
  const valid = comments.filter((comment) => !flawOf(comment, known));
  const used = new Set<IgnoreComment>();

  const isIgnored = (finding: Finding, spot: Spot): boolean => {
    const related = hasLifecycle(finding) ? [] : finding.also;
    const places = [spot, ...related, ...callsTo(flowOf(module).sites.siteOf(spot.address))];
    const matching = valid.filter(
      ({ property, file, covers: [first, last] = [0, 0] }) =>
        property === finding.property &&
        places.some((place) => place.file === file && place.line !== null && first <= place.line && place.line <= last),
    );
    for (const comment of matching) used.add(comment);
    return matching.length > 0;
  };
  const remaining = (finding: Finding): Finding | undefined => {
    const left = narrowed(
      finding,
      finding.spots.filter((spot) => valid.length === 0 || !isIgnored(finding, spot)),
    );
    return left && graded(left, model, known);
  };
  const findings = found.flatMap((finding) => remaining(finding) ?? []);

  // A search passes over the losses that a caller asks for, which are just those that a rehearsal tells.
  const canBeStale = (property: string): boolean =>
    property !== keepsData.name && tried.some(({ name }) => name === property);
  const ignores = comments.flatMap((comment): Ignore[] => {
    const { file, line, property } = comment;
    const status = flawOf(comment, known) ?? (used.has(comment) ? "used" : "unused");
    const isOwn = module.files.some(({ name }) => name === file);
    const isTold = status === "used" || (isOwn && (status !== "unused" || canBeStale(property)));
    return isTold ? [{ file, line, property, status }] : [];
  });
  const switchedOff = Object.entries(model.severity ?? {}).flatMap(([name, level]) => (level === "off" ? name : []));
  return {
    findings: findings.toSorted((a, b) => gravityOf(a) - gravityOf(b)),
    ...(ignores.length > 0 && { ignores }),
    ...(switchedOff.length > 0 && { switchedOff }),
  };
}
