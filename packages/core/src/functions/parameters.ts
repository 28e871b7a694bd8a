import type { Num } from "../values/number.js";
import { listType, setType, type Type } from "../values/type.js";
import type { Mapping, Marked, Null, Sequence, Unknown, Value } from "../values/value.js";
import { callFailed, invalidArgument } from "./call-error.js";

/** What a function's body copes with itself. Everything else is settled before the body runs. */
export interface Tolerance {
  /** Otherwise null is an error. */
  readonly null?: true;
  /** Otherwise an unknown argument makes the result unknown. An argument may always hold unknown elements. */
  readonly unknown?: true;
  /** Otherwise an argument whose type is undecided makes the result's type undecided. */
  readonly untyped?: true;
  /** The marks that stay on the argument: those inside it, or all. The others move to the result. */
  readonly marks?: "inner" | "all";
}

/** `Given` is what the body receives. */
export interface Parameter<Given extends Value = Value> {
  readonly name: string;
  readonly type: Type;
  readonly allowsNull: boolean;
  readonly allowsUnknown: boolean;
  readonly allowsUntyped: boolean;
  readonly keepsMarks: "none" | "inner" | "all";
  /** Never set: it only carries the type. */
  readonly given?: Given;
}

/** A value that is known, not null and not marked, though its elements may be any of those. */
export type Concrete = string | boolean | Num | Sequence | Mapping;

type Tolerated<T extends Tolerance> =
  | (T extends { null: true } ? Null : never)
  | (T extends { unknown: true } ? Unknown : never)
  | (T extends { marks: "all" } ? Marked : never);

/** Declares parameters of one type, to which each argument is converted. */
export function parameterOf<Given extends Concrete>(type: Type) {
  return <const T extends Tolerance = Record<never, never>>(
    name: string,
    tolerance?: T,
  ): Parameter<Given | Tolerated<NoInfer<T>>> => ({
    name,
    type,
    allowsNull: tolerance?.null ?? false,
    allowsUnknown: tolerance?.unknown ?? false,
    allowsUntyped: tolerance?.untyped ?? false,
    keepsMarks: tolerance?.marks ?? "none",
  });
}

export const aString = parameterOf<string>("string");
export const aNumber = parameterOf<Num>("number");
export const aValue = parameterOf<Concrete>("dynamic");
export const aList = parameterOf<Sequence>(listType("dynamic"));
export const aSet = parameterOf<Sequence>(setType("dynamic"));
export const aListOfStrings = parameterOf<Sequence>(listType("string"));

export const ANYTHING = { null: true, unknown: true, untyped: true, marks: "all" } as const;
export const INNER_MARKS = { marks: "inner" } as const;

/** Reads an argument that must fit in 64 bits. A failure blames the argument only if its position is given. */
export function wholeNumber(number: Num, name: string, position?: number): number {
  if (number.isInteger && (!number.big || BigInt.asIntN(64, number.toBigInt()) === number.toBigInt())) {
    return number.value;
  }
  const problem = `the ${name} must be a whole number that fits in 64 bits`;
  throw position === undefined ? callFailed(problem) : invalidArgument(position, problem);
}
