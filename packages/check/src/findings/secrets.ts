import { stringsIn } from "../inputs/data.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";

export const HIDDEN = "(sensitive value)";

/** Shorter text would blank out parts of ordinary words. */
const SHORTEST_SECRET = 4;

export function isSecret({ space }: ModuleVersion, name: string): boolean {
  const variable = space.variables.get(name);
  return variable !== undefined && (variable.sensitive || variable.ephemeral);
}

/** Hides the text of secret inputs, for where a value has lost its mark: a loop's element, or the source itself. */
export function concealer(history: readonly PlayedStep[]): (text: string) => string {
  const secrets = history.flatMap(({ version, inputs }) => {
    const names = [...version.space.variables.keys()].filter((name) => isSecret(version, name));
    return names.flatMap((name) => stringsIn(version.space.valueOf(inputs, name)));
  });
  const longestFirst = [...new Set(secrets)]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((result, secret) => result.replaceAll(secret, HIDDEN), text);
}
