// Reads what a provider's validation says of a configuration's structure. Each reading is only a candidate.
import type { Problem } from "../../plugin/messages.js";
import { wordsOf } from "../questioned-provider.js";

export interface Complaint {
  readonly words: string;
  /** Names joined by dots: the argument that it is about, or a block around that. */
  readonly path: string;
}

/** The legacy SDK gives deeper paths one shared last step, so that all of a block's problems name one argument. */
const MOST_TRUSTED_STEPS = 5;

export function complaintOf(problem: Problem): Complaint {
  const steps = problem.path?.steps ?? [];
  const trusted = steps.length > MOST_TRUSTED_STEPS ? steps.slice(0, MOST_TRUSTED_STEPS - 1) : steps;
  return {
    // An element of a set is named by its whole value, and a long probe is slow to search.
    words: wordsOf(problem)
      .replace(/\[Value\(.*?\)\]/gs, "[0]")
      .replace(/([a-z])\1{20,}/g, "$1"),
    path: trusted.flatMap(({ attribute }) => attribute ?? []).join("."),
  };
}

/** `a.0.b` and `a[0].c.<.b` are both `a.b`. */
export function pathIn(spelled: string): string {
  const steps: string[] = [];
  for (const [step] of spelled.matchAll(/\[[^\]]*\]|\w+|</g)) {
    if (step === "<") steps.pop();
    else steps.push(step);
  }
  return steps.filter((step) => !/^(\[|\d+$)/.test(step)).join(".");
}

const STRUCTURAL =
  /^(Missing|Conflicting|Invalid (combination|Block|(Attribute|Parameter) Combination)|Too many|Not enough)|(list|set|map) must contain at/;

/** It is about what is set, and not about a value. */
export const isStructural = ({ words }: Complaint): boolean => STRUCTURAL.test(words);

/** The paths or names in the places where a complaint about a value puts its argument. */
export function subjectsOf({ words }: Complaint): string[] {
  const named = /(?:^|\b(?:Path:|[Aa]ttribute|expected(?: \w+ of)?|invalid value (?:".*" )?for) )"?(\w[\w.[\]]*)/g;
  return [...words.matchAll(named), ...words.matchAll(/\b(\w+(?:\.\d+\.\w+)+)/g)].map(([, text = ""]) => pathIn(text));
}

/** With `requires`, the first path requires the others. */
export interface Combination {
  readonly kind: "at_most_one" | "at_least_one" | "requires";
  readonly paths: readonly string[];
  /** The complaint numbers the blocks that it names, so that it holds for the first of each alone. */
  readonly isNumbered: boolean;
}

type Reading = readonly [RegExp, Combination["kind"] | "together"];

/**
 * The group `first` comes before the `rest`. A list that is `relative` may leave out the complaint's own argument.
 * What is said of `each` holds in every block of its kind.
 */
const READINGS: readonly Reading[] = [
  [/"(?<first>\S+)": conflicts with (?<rest>\S+)/, "at_most_one"],
  [/only one of `(?<rest>\S+)` can be specified/, "at_most_one"],
  [/": one of `(?<rest>\S+)` must be specified/, "at_least_one"],
  [/"(?<first>\S+)": all of `(?<rest>\S+)` must be specified/, "requires"],
  [/Attribute "(?<rest>\S+)" cannot be specified when "(?<first>\S+)" is specified/, "at_most_one"],
  [/Attribute "(?<rest>\S+)" must be specified when "(?<first>\S+)" is specified/, "requires"],
  [/\d attributes specified when one \(and only one\) of \[(?<relative>\S+)\]/, "at_most_one"],
  [/No attribute specified when one \(and only one\) of \[(?<relative>\S+)\]/, "at_least_one"],
  [/At least one attribute out of \[(?<relative>\S+)\]/, "at_least_one"],
  [/^Missing.*one of these attributes must be configured: \[(?<rest>\S+)\]/, "at_least_one"],
  [
    /^Invalid.*(Exactly one of these attributes must be configured|cannot be configured together): \[(?<rest>\S+)\]/,
    "at_most_one",
  ],
  [/must be configured together: \[(?<rest>\S+)\]/, "together"],
  [/The argument "(?<each>\S+)" is required/, "at_least_one"],
  [/Block (?<rest>\S+) must have a configuration value/, "at_least_one"],
];

export function combinationsIn({ words, path }: Complaint): Combination[] {
  return READINGS.flatMap(([pattern, kind]): Combination[] => {
    const { first = "", rest, relative, each } = pattern.exec(words)?.groups ?? {};
    const listed = rest ?? relative ?? each;
    if (listed === undefined) return [];
    const own = relative?.includes(".<") ? relative.slice(0, relative.indexOf(".<")) : relative && path;
    const paths = [...new Set([first, own ?? "", ...listed.split(",")].map(pathIn))].filter(Boolean);
    const isNumbered = each === undefined && /\.\d/.test(`${first} ${listed}`);
    if (kind !== "together") return [{ kind, paths, isNumbered }];
    return paths.map((one) => ({ kind: "requires", paths: [...new Set([one, ...paths])], isNumbered }));
  });
}

export interface SizeLimit {
  readonly path: string;
  readonly key: "min_items" | "max_items";
  readonly size: number;
}

export function sizeLimitsIn({ words }: Complaint): SizeLimit[] {
  const [, spelled = "", limits = ""] =
    /Attribute (\S+) ((?:requires|supports|\w+ must contain) [^,]*)/.exec(words) ?? [];
  return [...limits.matchAll(/(requires|at least|supports|at most) (\d+)/g)].map(([, bound, size]) => ({
    path: pathIn(spelled),
    key: bound === "requires" || bound === "at least" ? "min_items" : "max_items",
    size: Number(size),
  }));
}
