import type { SourceRange } from "../diagnostics.js";
import { Num } from "../values/number.js";
import { Mapping, Sequence, type Value } from "../values/value.js";
import type { Frame } from "./expressions/frame.js";
import type { Host } from "./scope.js";

interface Evaluation extends Pick<Host, "dialect" | "cautiousTry" | "eagerLogic" | "files"> {
  readonly inputs: readonly Value[];
  readonly result: Value;
  readonly branches: readonly (readonly [SourceRange, boolean])[] | undefined;
}

const MOST_EVALUATIONS = 6;
const MOST_COMPARED = 16;

function haveSameParts(left: readonly Value[], right: readonly Value[]): boolean {
  if (left.length !== right.length || left.length > MOST_COMPARED) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

/** Each step puts the instances of a block together anew, so one level is looked into. */
function isSame(left: Value, right: Value): boolean {
  if (typeof left !== "object" || typeof right !== "object" || left.kind !== right.kind) return false;
  if (left instanceof Num)
    return (
      !left.big &&
      !(right as Num).big &&
      Object.is(left.value, (right as Num).value) &&
      left.precision === (right as Num).precision
    );
  if (left instanceof Sequence) return left.kind === "tuple" && haveSameParts(left.items, (right as Sequence).items);
  if (!(left instanceof Mapping) || left.kind !== "object") return false;
  const { keys, values } = right as Mapping;
  return haveSameParts(left.values, values) && haveSameParts(left.keys, keys);
}

/** The last few results of one expression. A search evaluates most of a module on the same values in every step. */
export class Remembered {
  readonly #recent: Evaluation[] = [];

  /** `slots` are those of the expression's references. Files can change too, since a data source may write one. */
  constructor(
    private readonly slots: readonly number[],
    private readonly readsFiles: boolean,
  ) {}

  /** Tells the host of the branches again, as an evaluation would. */
  recall(values: readonly Value[], host: Host): Value | undefined {
    const recent = this.#recent;
    for (let position = 0; position < recent.length; position++) {
      const evaluation = recent[position] as Evaluation;
      if (!this.#matches(evaluation, values, host)) continue;
      for (let later = position; later > 0; later--) recent[later] = recent[later - 1] as Evaluation;
      recent[0] = evaluation;
      if (evaluation.branches && host.onBranch)
        for (const [range, taken] of evaluation.branches) host.onBranch(range, taken);
      return evaluation.result;
    }
    return undefined;
  }

  keep({ slots: inputs, branches }: Frame, { dialect, cautiousTry, eagerLogic, files }: Host, result: Value): void {
    if (this.#recent.length === MOST_EVALUATIONS) this.#recent.pop();
    this.#recent.unshift({ dialect, cautiousTry, eagerLogic, files, inputs, result, branches });
  }

  #matches(
    { inputs, dialect, cautiousTry, eagerLogic, files }: Evaluation,
    values: readonly Value[],
    now: Host,
  ): boolean {
    for (const slot of this.slots) {
      const then = inputs[slot] as Value;
      const given = values[slot] as Value;
      if (then !== given && !isSame(then, given)) return false;
    }
    if (this.readsFiles && files !== now.files) return false;
    return dialect === now.dialect && cautiousTry === now.cautiousTry && eagerLogic === now.eagerLogic;
  }
}
