import { type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import { MAX_NESTING_DEPTH, MAX_VALUE_CHARACTERS, MAX_VALUE_ELEMENTS } from "../../limits.js";
import { elementsOf } from "../../values/inspect.js";
import { unmark } from "../../values/marks.js";
import { Mapping, Sequence, type Value } from "../../values/value.js";

// For all the levels of one value together.
const MAX_TOTAL_ELEMENTS = 4 * MAX_VALUE_ELEMENTS;
const MAX_TOTAL_CHARACTERS = 8 * MAX_VALUE_CHARACTERS;

/** Thrown, unlike other errors: it must stop every loop around it, and `try` must not take it for Terraform's. */
export class LimitExceeded {
  readonly diagnostic: Diagnostic;

  constructor(limit: number, unit: string, range: SourceRange) {
    const detail = `This makes a value of more than ${limit.toLocaleString("en-US")} ${unit}, which is tfsim's limit.`;
    this.diagnostic = { ...diagnose("value-too-large", detail, range), isLimit: true };
  }
}

export function withinLimits(value: Value, range: SourceRange): Value {
  const bare = unmark(value);
  if (typeof bare === "string") checkCharacters(bare.length, range);
  else if (bare instanceof Sequence || bare instanceof Mapping) {
    if (elementsOf(bare).length > MAX_VALUE_ELEMENTS) throw new LimitExceeded(MAX_VALUE_ELEMENTS, "elements", range);
    const { size, characters, depth } = bare.contents;
    checkTotals(size, characters, range);
    if (depth > MAX_NESTING_DEPTH) throw new LimitExceeded(MAX_NESTING_DEPTH, "levels", range);
  }
  return value;
}

export function checkCharacters(count: number, range: SourceRange): void {
  if (count > MAX_VALUE_CHARACTERS) throw new LimitExceeded(MAX_VALUE_CHARACTERS, "characters", range);
}

function checkTotals(size: number, characters: number, range: SourceRange): void {
  if (size > MAX_TOTAL_ELEMENTS) throw new LimitExceeded(MAX_TOTAL_ELEMENTS, "elements at all levels", range);
  if (characters > MAX_TOTAL_CHARACTERS) throw new LimitExceeded(MAX_TOTAL_CHARACTERS, "characters in all", range);
}

/** Measures what a loop makes while it runs, since memory could run out before there is a whole value. */
export class Tally {
  #size = 0;
  #characters = 0;

  constructor(private readonly range: SourceRange) {}

  add(element: Value): Value {
    const bare = unmark(element);
    this.#size++;
    if (typeof bare === "string") this.#characters += bare.length;
    else if (bare instanceof Sequence || bare instanceof Mapping) {
      this.#size += bare.contents.size;
      this.#characters += bare.contents.characters;
    }
    checkTotals(this.#size, this.#characters, this.range);
    return element;
  }
}
