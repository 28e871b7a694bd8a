// The small language in which a model's rules speak of objects. See docs/rules.md.
import type { Json } from "@tfsim/core/values/json.js";

export type OneOrMore<T> = T | readonly T[];

/** Names of types or of attributes. `*` stands for any text, `|` parts alternatives, and `!` in a list leaves out. */
export type NamePattern = OneOrMore<string>;

/**
 * Gives any number of values, none of them null or `""`. A string is a path, which may be a pattern and may start with
 * `prior.`, `other.`, `provider.` or `place.`, or else a text with such paths in braces. A list gives all of its own.
 */
export type Term = string | readonly Term[] | DerivedTerm;

/** Starts from `of`, `value` or `arguments`, and applies its other keys in the order in which they are declared here. */
export interface DerivedTerm {
  readonly of?: Term;
  readonly value?: Json;
  /** One text that stands for all the top-level string arguments with such names. */
  readonly arguments?: NamePattern;
  /** Taken when there is no value so far. */
  readonly else?: Term;
  /** A regular expression. It keeps the texts that match, or their first group if it has one. */
  readonly match?: string;
  /** A regular expression, and what to put in the place of each match. */
  readonly replace?: readonly [string, string];
  /** In the place of `a/b/c`, gives `a/b` and `a`. */
  readonly ancestors?: boolean;
  readonly case?: "lower" | "upper";
  /** Writes a JSON text anew, with sorted keys and no spaces. */
  readonly json?: boolean;
}

/** Holds if any value of `at` passes every test given. */
export interface Comparison {
  readonly at: Term;
  readonly is?: string | number | boolean;
  readonly in?: readonly (string | number | boolean)[];
  /** A regular expression. */
  readonly matches?: string;
  readonly equals?: Term;
  /** Both compare numbers, and versions such as `1.29` part by part. */
  readonly below?: Term | number;
  readonly above?: Term | number;
}

/** A string is a term, and holds if it gives anything but `false`, `0` or an empty collection. */
export type RuleCondition =
  | boolean
  | string
  | Comparison
  /** An update changes one of these paths. */
  | { readonly changed: OneOrMore<string> }
  | { readonly all: readonly RuleCondition[] }
  | { readonly any: readonly RuleCondition[] }
  | { readonly not: RuleCondition }
  /** Such an object is live. */
  | { readonly exists: RelationModel }
  /** Another object's `marks` rule has left this mark on the object. */
  | { readonly marked: string }
  /** The configuration has a resource block of such a type. */
  | { readonly declared: NamePattern };

/**
 * The other objects that an object has to do with. The first part of `by`, or else of `same`, must have a value. The
 * others also match when both sides have none. With no part at all, every object of the type matches.
 */
export interface RelationModel {
  readonly type: NamePattern;
  /** From a path or text of the other object to the term of this one that it must equal. */
  readonly by?: { readonly [theirs: string]: Term };
  /** Terms that must give the same for both objects. */
  readonly same?: readonly Term[];
  /** What else must hold. It names the other object's attributes as `other.PATH`. */
  readonly where?: RuleCondition;
  /** Case does not matter. */
  readonly fold?: boolean;
  /** The two need not agree on the parts of their `scope`, as when the name is a full link. */
  readonly anywhere?: boolean;
}
