// What stands in for an expression that fails, where the rules say to guess its value.
import { cached, remembering } from "@tfsim/core/cached.js";
import type { Module } from "@tfsim/core/config/module.js";
import { type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import type { Host } from "@tfsim/core/eval/scope.js";
import { isElsewhere } from "@tfsim/core/files/elsewhere.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { digestOfBytes } from "@tfsim/core/files/looks.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { Usage } from "@tfsim/core/flow/usage.js";
import { set, tuple } from "@tfsim/core/values/build.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { int } from "@tfsim/core/values/number.js";
import { UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import { leavesFrom } from "@tfsim/providers/stand-in/leaves.js";
import { invented } from "@tfsim/providers/stand-in/shape.js";
import type { Rules } from "./rules.js";

/** A string that is written out may be a secret, and a scenario is shown and shared. */
const nameOfText = remembering((text) =>
  text.replace(/\s+/g, " ").replace(/(?:"|<<).*/, (rest) => `#${digestOfBytes(rest).slice(0, 12)}`),
);

/** How `guessed` names an expression. Its text outlasts edits of the lines around it, and is alike in each version. */
export const nameOfExpression = (range: SourceRange): string => nameOfText(textOf(range));

/** The results that no use tells better. */
const RESULTS = new Map<string, Value>([
  ["fileset", set([], "string")],
  ["fileexists", false],
  ...["sum", "min", "max", "length", "tonumber", "parseint"].map((name) => [name, int(1)] as const),
  ["index", int(0)],
]);

const unused = cached((_: Module) => new Usage());

function guessedValue(module: Module, range: SourceRange, given: readonly Value[]): Value {
  const flow = flowOf(module);
  const site = [...flow.sites.all.values()].find((it) => flow.enclosing(it, range).length > 0) ?? flow.sites.root;
  const expression = flow.enclosing(site, range)[0]?.expression;
  const result = expression?.kind === "call" ? RESULTS.get(expression.name) : undefined;
  if (result !== undefined) return result;
  const [usage = unused(module)] = flow.traceOf(site, range).usages;
  const name = /^\w+$/.test(usage.step ?? "") ? (usage.step as string) : "value";
  const salt = tuple(given);
  const identity = isWhollyKnown(salt) ? toJsonText(unmarkDeep(salt)) : "";
  return invented(
    { usage, name, path: nameOfExpression(range) },
    leavesFrom(() => identity),
  );
}

/** One call may read many files, so each is asked about, unless the call spells out its only one. */
function lacksFile(call: SourceRange, [first]: readonly Value[], files: FileSystem): boolean {
  const path = first === undefined ? undefined : unmark(first);
  return typeof path === "string" && (textOf(call).includes(`("${path}"`) || isElsewhere(files, path));
}

/** Nothing when no value is to be guessed. Without a module, as while it is validated, each guess is unknown. */
export function guesserOf({ guessed = [], absent = [] }: Rules, files: FileSystem, module?: Module): Host["guess"] {
  if (guessed.length + absent.length === 0) return undefined;
  return (range, given) => {
    const name = nameOfExpression(range);
    if (!guessed.includes(name) && !(absent.includes(name) && lacksFile(range, given, files))) return undefined;
    return module ? guessedValue(module, range, given) : UNKNOWN;
  };
}
