import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Breach, Severity } from "../lifecycle/breach.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { callerIn, hasNewState, type Move } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Random } from "../random.js";

/** Steps to try on the side, after which the lifecycle goes on as if they had not been. */
export interface Probe {
  /** How often it is worth its time, from 0 to 1. */
  readonly chance: number;
  /** A move is on the current version, unless it names another. */
  readonly moves: readonly (Pick<Move, "step"> & Partial<Move>)[];
}

/** A breach as its property tells it. The severity is the property's, unless it is given. */
export type Complaint = Omit<Breach, "property" | "severity"> & { readonly severity?: Severity };

/** What the text of a module shows to be wrong, with no lifecycle. */
export interface Flaw {
  /** Flaws of one kind are reported together. Baselines hold this and `subject`, so neither may be reworded. */
  readonly kind: string;
  /** Tells it from the others of its kind in the file, wherever its line moves. */
  readonly subject: string;
  readonly summary: string;
  readonly detail: string;
  readonly advice: string;
  readonly range: SourceRange;
  /** It is only untidy, and misleads no caller, which makes it a note. */
  readonly isHarmless?: boolean;
  /** Other places at which it shows, or could be mended. */
  readonly related?: readonly SourceRange[];
}

/** All that there is to a property. Each file in built-in/ exports one as `property`. */
export interface Property {
  readonly name: string;
  readonly promise: string;
  readonly severity: Severity;
  /** Only a change from one version to another can break it. */
  readonly needsOldVersion?: true;
  /** What would show a breach now, were it played after this step. */
  probes?(played: PlayedStep, random: Random, history: readonly PlayedStep[]): readonly Probe[];
  /** Which steps it judges. The default is those on the current version and the first state, with no `caller`, that nothing foreign obstructed. */
  judges?(played: PlayedStep): boolean;
  /** `history` ends with the step that is judged. */
  judge?(played: PlayedStep, history: readonly PlayedStep[]): readonly Complaint[];
  /** Reads the module once, and plays nothing. */
  inspect?(version: ModuleVersion): readonly Flaw[];
  /** The usual remedy. */
  advice?(evidence: Evidence): string | undefined;
}

/** Those that a check or a rehearsal puts to the test. */
export const triedAmong = (properties: readonly Property[], hasOldVersion: boolean): Property[] =>
  properties.filter(({ needsOldVersion }) => hasOldVersion || !needsOldVersion);

export const isOwnStep = ({ move, ending }: PlayedStep): boolean =>
  move.version === "current" && !hasNewState(move) && ending !== "obstructed";

const isPlainStep = (played: PlayedStep): boolean => isOwnStep(played) && !callerIn(played.move);

/** What the last step of a history breaks. */
export function breachesOf(properties: readonly Property[], history: readonly PlayedStep[]): Breach[] {
  const played = history.at(-1) as PlayedStep;
  const { sites } = played.version.flow;
  const breaches = properties.flatMap(({ name, severity, judges = isPlainStep, judge }) =>
    judge && judges(played)
      ? judge(played, history).map((complaint) => ({ property: name, severity, ...complaint }))
      : [],
  );
  return breaches.filter(({ address }) => !sites.isInStandIn(address));
}

/** Where a breach about a resource instance or a root output lies, and its key as one of that block. */
export function about(
  { name }: Property,
  { version }: PlayedStep,
  address: string,
): Pick<Breach, "key" | "range" | "address"> {
  const range = (version.outputAt(address) ?? version.flow.sites.declarationOf(address)?.resource)?.range;
  return { key: `${name} ${range ? `${range.file.name}:${range.start}` : withoutKeys(address)}`, range, address };
}
