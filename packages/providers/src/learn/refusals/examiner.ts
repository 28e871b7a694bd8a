import { memoized } from "@tfsim/core/cached.js";
import { CAPABILITIES } from "../../plugin/messages.js";
import { type Plain, packPlain } from "../../plugin/msgpack.js";
import { configFrom } from "../draft.js";
import { type Container, type Field, fieldAt, pathsAbove } from "../field.js";
import { errorsIn, isCrash, type QuestionedProvider } from "../questioned-provider.js";
import { Samples } from "../samples.js";
import { type Combination, type Complaint, complaintOf } from "./complaints.js";

export type ValidationQuestion = "validateResource" | "validateData";

const MOST_CRASHES = 6;

/** Validation goes on past a missing argument, and a null one draws no complaint about its value. */
const LEFT_NULL = { of: () => null };
const SAMPLES = new Samples("");

/** Has configurations of one type validated, and composes them so that no known conflict hides a complaint. */
export class Examiner {
  /** Those that are asked about, the shallowest first. */
  readonly fields: Field[] = [];
  readonly fieldAt = memoized((path) => fieldAt(this.root, path));
  readonly #rivals = new Map<string, Set<string>>();
  readonly #companions = new Map<string, Set<string>>();
  #crashes = 0;

  constructor(
    private readonly subject: QuestionedProvider,
    private readonly question: ValidationQuestion,
    private readonly type: string,
    readonly root: Container,
    mostBlocks: number,
  ) {
    const entered = [root];
    for (const container of entered) {
      for (const field of container.fields.filter(({ configurable }) => configurable)) {
        this.fields.push(field);
        if (field.kind !== "leaf" && entered.length <= mostBlocks) entered.push(field);
      }
    }
  }

  /** From now on it hears no complaint, so that nothing more is concluded. */
  get hasGivenUp(): boolean {
    return this.#crashes >= MOST_CRASHES;
  }

  /** Sets `paths`: each to its entry in `values`, or else to a sample or to one block. */
  async complaints(paths: Iterable<string>, values?: ReadonlyMap<string, Plain>): Promise<Complaint[]> {
    if (this.hasGivenUp) return [];
    const draft = new Map<string, Plain>();
    for (const path of paths) draft.set(path, values?.get(path) ?? this.#sampleAt(path));
    const config = packPlain(configFrom(this.root, draft, LEFT_NULL));
    const answer = await this.subject.ask(this.question, { type: this.type, config, capabilities: CAPABILITIES });
    if (isCrash(answer)) this.#crashes++;
    return errorsIn(answer).map(complaintOf);
  }

  #sampleAt(path: string): Plain {
    const field = this.fieldAt(path);
    return field?.kind === "leaf" ? SAMPLES.of(field, 1) : 1;
  }

  heed({ kind, paths }: Combination): void {
    if (kind === "at_least_one") return;
    const table = kind === "requires" ? this.#companions : this.#rivals;
    for (const path of kind === "requires" ? paths.slice(0, 1) : paths) {
      table.set(path, new Set([...(table.get(path) ?? []), ...paths.filter((other) => other !== path)]));
    }
  }

  /** `paths`, with the blocks around them and all that they require. */
  withNeeds(paths: readonly string[]): Set<string> {
    const all = new Set(paths);
    for (const path of all) {
      for (const needed of [...pathsAbove(path), ...(this.#companions.get(path) ?? [])]) all.add(needed);
    }
    return all;
  }

  /** The first of `wanted`, and as many more as do not conflict, with their needs. */
  fit(wanted: readonly string[]): Set<string> {
    const chosen = new Set<string>();
    const barred = new Set<string>();
    for (const path of wanted) {
      const added = [...this.withNeeds([path])];
      if (added.some((one) => barred.has(one) && !chosen.has(one))) continue;
      for (const one of added) {
        chosen.add(one);
        for (const rival of this.#rivals.get(one) ?? []) barred.add(rival);
      }
    }
    return chosen;
  }

  /** Sets of paths that together hold all of `wanted`. Each is fitted only when it is asked for. */
  *cover(wanted: readonly string[]): Generator<Set<string>> {
    for (let left = wanted; left.length > 0; ) {
      const chosen = this.fit(left);
      yield chosen;
      left = left.filter((path) => !chosen.has(path));
    }
  }
}
