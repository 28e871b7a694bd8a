import type { TrackedObject } from "@tfsim/events/world.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { Trial } from "../../search/trial.js";
import { applySucceeds } from "../properties/apply-succeeds.js";
import { afterCrash, recovers, untrackedNote } from "../properties/recovers.js";
import type { CrashPoints } from "../result.js";
import type { Risk, Risks } from "../risks.js";
import type { Start } from "../start/start.js";
import { changesOf, lastOf, next, succeeded } from "../steps.js";
import { type Aftermath, aftermathOf, type Trouble } from "./aftermath.js";
import { Part, Parts } from "./parts.js";
import { type CrashPoint, crashPointsOf, inSamplingOrder } from "./points.js";
import { importOf, recoveryBeforeRetry, recoveryFrom } from "./recovery.js";

/** Work is counted in the instances that crash points are planned with, so that the clock has no say in a result. */
export const WORK = {
  /** Up to this, every point is tried on the whole stack, and beyond it on its own part. */
  whole: 3000,
  /** Enough for every point of 100 replacements in one chain. */
  most: 70_000,
  /** In the place of `most`, for more than `MOST_POINTS`. */
  ofSample: 5000,
  ofSecondLook: 1000,
  ofConfirming: 3000,
};

const MOST_POINTS = 1000;

const workOf = ({ size, start }: Part): number => 4 + size + start.world.state.resources.size / 100;

/** Takes the crash points of a change forward and back, and keeps what they show. */
class CrashSearch {
  readonly stuck = new Set<CrashPoint>();
  /** The keys of what is wrong with no crash too, and of what only a part showed. */
  readonly #ignored: Set<string>;
  /** The instances that no apply settles. */
  readonly #restless: ReadonlySet<string>;
  #confirming = 0;

  constructor(
    private readonly risks: Risks,
    private readonly start: Start,
    private readonly whole: Part,
  ) {
    this.#ignored = new Set(risks.all.flatMap(({ breach: { key } }) => [key, afterCrash(key)]));
    this.#restless = new Set(changesOf(next(whole.applied, { do: "plan" })).map(({ address }) => address));
  }

  try(point: CrashPoint, part: Part): void {
    const aftermath = aftermathOf(point, part, this.start.revert);
    if (aftermath.untracked) this.#noteUntracked(aftermath.crashed, aftermath.untracked);
    const troubles = this.#confirmed(point, part, aftermath).filter(({ breach }) => !this.#ignored.has(breach.key));
    const ways = new Map<Trial, Risk["recovery"]>();
    for (const { breach, shown, applied, crashed } of troubles) {
      for (const risk of this.risks.add([breach], shown.history)) {
        if (breach.property === applySucceeds.name) {
          risk.conditions.push(`It does not wait for ${point.address}, so the same happens when that is merely slow.`);
        } else if (breach.failure || breach.property === recovers.name) {
          if (!ways.has(applied)) ways.set(applied, recoveryFrom(applied, this.#restless));
          const isAhead = breach.property === recovers.name;
          risk.recovery =
            ways.get(applied) ?? (isAhead ? recoveryBeforeRetry(crashed, point.address, this.#restless) : undefined);
        }
      }
    }
    const stuck = troubles.filter(({ breach }) => breach.property !== applySucceeds.name);
    if (stuck.length === 0 || this.stuck.has(point)) return;
    this.stuck.add(point);
    for (const risk of new Set(stuck.map(({ breach }) => this.risks.of(breach) as Risk))) risk.crashPoints++;
  }

  /** What a part is the first to show is tried again on the whole stack, for as long as that is affordable. */
  #confirmed(point: CrashPoint, part: Part, { troubles }: Aftermath): readonly Trouble[] {
    const isNew = ({ breach }: Trouble): boolean => !this.#ignored.has(breach.key) && !this.risks.of(breach);
    if (part === this.whole || this.#confirming >= WORK.ofConfirming || !troubles.some(isNew)) return troubles;
    this.#confirming += workOf(this.whole);
    const real = aftermathOf(point, this.whole, this.start.revert).troubles;
    const isReal = ({ breach }: Trouble): boolean => real.some((it) => it.breach.key === breach.key);
    for (const { breach } of troubles.filter((it) => isNew(it) && !isReal(it))) this.#ignored.add(breach.key);
    return real;
  }

  /** Once the object is imported the world is as after a create that succeeded, so only the import is left to try. */
  #noteUntracked(crashed: Trial, left: TrackedObject): void {
    const noteIf = (collides: boolean): Breach => untrackedNote(left, lastOf(crashed), collides);
    const note = this.risks.of(noteIf(false))?.breach ?? noteIf(!succeeded(next(crashed)));
    for (const risk of this.risks.add([{ ...note, address: left.address }], crashed.history)) {
      risk.recovery = importOf(crashed, left, this.#restless);
      risk.crashPoints++;
    }
  }
}

/** `applied` is the change in an order that succeeds. */
export function rehearseCrashes(
  risks: Risks,
  start: Start,
  applied: Trial,
  reverted: Trial | undefined,
  limits: Partial<typeof WORK> = {},
): CrashPoints {
  const work = { ...WORK, ...limits };
  const all = crashPointsOf(lastOf(applied));
  const size = Math.max(...[start.trial, applied].map(({ world }) => world.state.resources.size));
  const whole = new Part(start.trial, applied, size);
  const search = new CrashSearch(risks, start, whole);
  const parts = all.length * workOf(whole) > work.whole ? new Parts(start, whole, reverted) : undefined;

  const tried: CrashPoint[] = [];
  const inSmallParts: CrashPoint[] = [];
  let spent = 0;
  for (const point of parts ? inSamplingOrder(all) : all) {
    if (spent >= (all.length > MOST_POINTS ? work.ofSample : work.most)) break;
    const part = parts?.around(point) ?? whole;
    search.try(point, part);
    tried.push(point);
    if (parts && part.size < parts.touchedCount) inSmallParts.push(point);
    spent += workOf(part);
  }
  // The order of deletes ties whole blocks together, so parts that share no value can still wait for each other.
  const touched = inSmallParts.length > 0 ? parts?.touched : undefined;
  for (const point of touched ? inSmallParts.slice(0, Math.ceil(work.ofSecondLook / workOf(touched))) : []) {
    if (touched?.own(point)) search.try(point, touched);
  }
  return {
    tried: tried.length,
    stuck: search.stuck.size,
    untracked: tried.filter(({ options }) => options.faults?.[0]?.leaves === "untracked").length,
    ...(tried.length < all.length && { sampledFrom: all.length }),
  };
}
