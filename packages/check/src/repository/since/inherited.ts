// Which findings the base has too. A search may miss there what it found here, so each lifecycle is played there first.
import { cached } from "@tfsim/core/cached.js";
import { modulesOf } from "@tfsim/core/config/module.js";
import { ifUsable, textOf } from "@tfsim/core/diagnostics.js";
import { outlineOf } from "@tfsim/core/syntax/outline.js";
import type { Finding } from "../../findings/finding.js";
import { spotOf } from "../../findings/fingerprint.js";
import { narrowed, type Spot } from "../../findings/spots.js";
import { type Inputs, sameData, without } from "../../inputs/data.js";
import type { Move } from "../../lifecycle/move.js";
import { Random } from "../../random.js";
import { Player } from "../../search/player.js";
import type { Setup } from "../../search/setup.js";

/** One spot of a finding, with what is wrong there. */
export interface Mark extends Spot {
  readonly kind: string;
  /** What it is about, which outlasts an edit of its line. */
  readonly subject: string | undefined;
}

const markAt = (spot: Spot, property: string, code: Finding["code"]): Mark => ({
  ...spot,
  kind: `${property} ${code}`,
  subject: spot.address ?? spot.flaw,
});

export const marksOf = ({ spots, property, code }: Omit<Finding, "name">): Mark[] =>
  spots.map((spot) => markAt(spot, property, code));

/** The text of each top-level block, by its folder and name. */
const blocksOf = cached(({ versions }: Setup): ReadonlyMap<string, string> => {
  const texts = new Map<string, string>();
  for (const { directory, files } of modulesOf(versions.current.configuration.module)) {
    for (const { name, range } of files.flatMap((file) => outlineOf(file).blocks)) {
      const key = `${directory} ${name}`;
      texts.set(key, (texts.get(key) ?? "") + textOf(range).replace(/\s+/g, ""));
    }
  }
  return texts;
});

const blockIn = (setup: Setup, { folder, block }: Spot): string | undefined =>
  blocksOf(setup).get(`${folder} ${block}`);

const typeOf = ({ block }: Spot): string | undefined => block?.replace(/\.[^.]*$/, "");

export class Inheritance {
  /** `found` are all the findings of the new version. */
  constructor(
    private readonly now: Setup,
    private readonly base: Setup | undefined,
    private readonly found: readonly Finding[],
  ) {}

  /** What the finding's lifecycle breaks when every step of it is on the base. */
  replayed({ moves }: Finding): Mark[] {
    const { base } = this;
    if (!base || !moves) return [];
    const onBase = moves.map((move): Move => ({ ...move, version: "current", inputs: this.#inputsOnBase(move, base) }));
    return (ifUsable(() => [...new Player(base).play(onBase)]) ?? []).flatMap(({ breaches, history, last }) =>
      last
        ? breaches.map((breach) =>
            markAt(spotOf({ breach, history, last }), breach.property, breach.failure?.diagnostic.code),
          )
        : [],
    );
  }

  /** The part of a finding that is not among the base's marks, if there is any. */
  beyond(finding: Finding, old: readonly Mark[]): Finding | undefined {
    const marks = marksOf(finding);
    const unknown = finding.spots.filter((_, at) => !this.#isAmong(marks[at] as Mark, old));
    if (unknown.length === marks.length) return finding;
    // The cause is old, so another line of it is news only if its block was edited.
    const isEdited = (spot: Spot): boolean =>
      this.base !== undefined && blockIn(this.base, spot) !== blockIn(this.now, spot);
    return narrowed(finding, unknown.filter(isEdited));
  }

  #isAmong(mark: Mark, old: readonly Mark[]): boolean {
    const { base, now } = this;
    const isNewBlock = base !== undefined && blockIn(now, mark) !== undefined && blockIn(base, mark) === undefined;
    const isGone = (other: Mark): boolean => blockIn(now, other) === undefined;
    // A line that is pasted into a new block has the fingerprint of its original.
    const isSame = (other: Mark): boolean =>
      other.fingerprint === mark.fingerprint && (!isNewBlock || other.block === mark.block || isGone(other));
    const isStillThere = ({ fingerprint }: Mark): boolean =>
      this.found.some(({ spots }) => spots.some((spot) => spot.fingerprint === fingerprint));
    const isEdited = (other: Mark): boolean =>
      other.kind === mark.kind &&
      !isStillThere(other) &&
      (other.subject === mark.subject || (isNewBlock && isGone(other) && typeOf(other) === typeOf(mark)));
    return old.some((other) => isSame(other) || isEdited(other));
  }

  /** A value from a tfvars file is part of the change, so the base gets its own. */
  #inputsOnBase({ inputs, version }: Move, base: Setup): Inputs | undefined {
    if (!inputs) return undefined;
    const { space, starts } = base.versions.current;
    const { given } = version === "previous" ? starts : this.now.versions.current.starts;
    const fromFiles = Object.keys(given).filter((name) => sameData(inputs[name], given[name]));
    const own = [
      ...new Set([...fromFiles, ...Object.keys(starts.given).filter((name) => !Object.hasOwn(given, name))]),
    ];
    const theirs = Object.entries(starts.given).filter(([name]) => own.includes(name));
    return space.complete({ ...without(inputs, fromFiles), ...Object.fromEntries(theirs) }, new Random("base"));
  }
}
