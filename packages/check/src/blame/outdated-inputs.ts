import type { Variable } from "@tfsim/core/config/module.js";
import { changedNames } from "../inputs/data.js";
import type { Evidence } from "../lifecycle/evidence.js";

const NAMED_SO = /(?:^|_)(?:legacy|deprecated)(?:_|$)/;
const DESCRIBED_SO = /^\W*(?:deprecated|obsolete)\b|[([]deprecated\b|\bthis (?:variable |input )?is deprecated/i;

const isOutdated = ({ name, description = "", deprecated }: Variable): boolean =>
  deprecated !== undefined || NAMED_SO.test(name) || DESCRIBED_SO.test(description);

/** The variables that a lifecycle sets, though the module keeps them only for old callers. */
export function outdatedVariablesOf({ history, last: { version } }: Evidence): string[] {
  if (history.some((played) => played.version !== version)) return [];
  const set = history.flatMap(({ move: { inputs } }) => (inputs ? changedNames(version.starts.bare, inputs) : []));
  return [...version.space.variables.values()]
    .filter((variable) => set.includes(variable.name) && isOutdated(variable))
    .filter(({ name }) => !version.starts.invented.includes(name))
    .map(({ name }) => name);
}
