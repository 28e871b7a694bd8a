// What a provider refuses in a configuration, as a model says it. See docs/models.md.

/** What one argument accepts. For a list, set or map, all but the last two keys are about each element. */
export interface ValueRule {
  readonly one_of?: readonly (string | number)[];
  readonly min?: number;
  readonly max?: number;
  /** Numbers that are accepted outside those bounds. */
  readonly also?: readonly number[];
  readonly min_length?: number;
  readonly max_length?: number;
  /** A regular expression, in Terraform's syntax, that the text must match. */
  readonly pattern?: string;
  /** As `pattern`, for ids, addresses and documents. It refuses only text that the configuration spells out. */
  readonly form?: string;
  /** Case does not matter to `one_of`, `pattern` and `form`. */
  readonly ignore_case?: boolean;
  /** Whether `""` is accepted, whatever the other keys say. */
  readonly empty?: boolean;
  /** A value that is accepted. */
  readonly sample?: string | number;
  readonly min_items?: number;
  readonly max_items?: number;
}

/** Paths of arguments or blocks. A rule about them holds in each instance of the innermost block around them all. */
export type PathGroup = readonly string[];

export interface ValidationModel {
  readonly values?: { readonly [path: string]: ValueRule };
  readonly at_most_one?: readonly PathGroup[];
  readonly at_least_one?: readonly PathGroup[];
  /** From a path to those that must be set whenever it is. */
  readonly requires?: { readonly [path: string]: PathGroup };
}

export function pathsValidated(model: ValidationModel = {}): string[] {
  const { values = {}, at_most_one = [], at_least_one = [], requires = {} } = model;
  return [...Object.keys(values), ...at_most_one.flat(), ...at_least_one.flat(), ...Object.entries(requires).flat(2)];
}

/** The steps to the innermost block that holds all of `paths`. */
export function blockAround(paths: PathGroup): string[] {
  const [first = [], ...others] = paths.map((path) => path.split(".").slice(0, -1));
  const parting = first.findIndex((step, depth) => others.some((steps) => steps[depth] !== step));
  return parting < 0 ? first : first.slice(0, parting);
}
