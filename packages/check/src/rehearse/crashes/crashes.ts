import type { TrackedObject } from "@tfsim/events/world.js";
import type { Breach } from "../../lifecycle/breach.js";
import type { Move } from "../../lifecycle/move.js";
import { breachesOf, type Property } from "../../properties/property.js";
import type { Trial } from "../../search/trial.js";
import { applySucceeds } from "../properties/apply-succeeds.js";
import { afterCrash, recovers, untrackedNote } from "../properties/recovers.js";
import { rollsBack } from "../properties/rehearsed.js";
import type { CrashPoints } from "../result.js";
import type { Risk, Risks } from "../risks.js";
import type { Start } from "../start/start.js";
import { lastOf, next, succeeded, varied } from "../steps.js";
import { type CrashPoint, crashPointsOf, sampleOf } from "./points.js";
import { importOf, recoveryFrom } from "./recovery.js";
import { untrackedIn } from "./state-commands.js";

const MOST_POINTS = 2000;

/** Takes each crash point of a change forward and back. */
class CrashSearch {
  /** The keys of what is wrong with no crash too. */
  readonly #known: ReadonlySet<string>;

  constructor(
    private readonly risks: Risks,
    private readonly start: Start,
    private readonly change: Move,
  ) {
    this.#known = new Set(risks.all.flatMap(({ breach: { key } }) => [key, afterCrash(key)]));
  }

  isStuck({ options }: CrashPoint): boolean {
    const crashed = this.start.trial.after(varied(this.change, options));
    const [left] = untrackedIn(crashed);
    if (left) {
      this.#noteUntracked(crashed, left);
      return false;
    }
    this.#noteOrder(crashed);
    const again = next(crashed);
    const isStuckAhead = this.#isWrong(recovers, succeeded(again) ? next(again, { do: "plan" }) : again, again);
    const back = this.start.revert && crashed.after(this.start.revert);
    return (back !== undefined && this.#isWrong(rollsBack, back, back)) || isStuckAhead;
  }

  /** Once the object is imported, the world is one that another point has too, so only the import is left to try. */
  #noteUntracked(crashed: Trial, left: TrackedObject): void {
    const noteIf = (collides: boolean): Breach => untrackedNote(left, lastOf(crashed), collides);
    const note = this.risks.of(noteIf(false))?.breach ?? noteIf(!succeeded(next(crashed)));
    for (const risk of this.risks.add([{ ...note, address: left.address }], crashed.history)) {
      risk.recovery = importOf(crashed, left);
    }
    (this.risks.of(note) as Risk).crashPoints++;
  }

  /** All that need not wait for the failed operation has gone ahead, as it would if that one were merely slow. */
  #noteOrder({ history, last }: Trial): void {
    const [fault] = (last?.move.step.do === "apply" && last.move.step.faults) || [];
    if (!fault || fault.leaves) return;
    for (const { conditions } of this.risks.add(breachesOf([applySucceeds], history), history)) {
      conditions.push(`It does not wait for ${fault.address}, so the same happens when that is merely slow.`);
    }
  }

  #isWrong(property: Property, judged: Trial, applied: Trial): boolean {
    const breaches = breachesOf([property], judged.history).filter(({ key }) => !this.#known.has(key));
    if (breaches.length === 0) return false;
    const fresh = this.risks.add(breaches, judged.history);
    const recovery = fresh.length > 0 ? recoveryFrom(applied) : undefined;
    for (const risk of fresh) if (risk.breach.failure || property === recovers) risk.recovery = recovery;
    for (const risk of new Set(breaches.map((breach) => this.risks.of(breach) as Risk))) risk.crashPoints++;
    return true;
  }
}

export function rehearseCrashes(risks: Risks, start: Start, applied: Trial): CrashPoints {
  const all = crashPointsOf(lastOf(applied));
  const points = sampleOf(all, MOST_POINTS);
  const search = new CrashSearch(risks, start, lastOf(applied).move);
  return {
    tried: points.length,
    stuck: points.filter((point) => search.isStuck(point)).length,
    untracked: points.filter(({ options }) => options.faults?.[0]?.leaves === "untracked").length,
    ...(points.length < all.length && { sampledFrom: all.length }),
  };
}
