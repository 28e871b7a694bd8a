// Before a `validation` could read other variables, authors declined inputs by making an expression fail on a sentence.

import type { Expression } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { failedCall, RAISING_FUNCTIONS } from "../lifecycle/failed-call.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/** A path, a key or a number hardly has three words. */
const SENTENCE = /\S \S+ \S/;

const chooses = (expression: Expression): boolean =>
  expression.kind === "conditional" || childrenOf(expression).some(chooses);

/** As in `ok ? true : tobool("Set a name.")`, `ok ? null : file("ERROR: no such mode")` or `count = ok ? 0 : "Set a name."`. */
export function isWrittenRefusal({ diagnostic, address }: Failure, { flow }: ModuleVersion): boolean {
  const call = failedCall(diagnostic, flow);
  if (call && !RAISING_FUNCTIONS.includes(call.name)) return false;
  const site = flow.sites.siteOf(address);
  const texts = [
    ...(call?.args.filter((argument) => argument.kind === "literal") ?? []),
    ...(diagnostic.culprits ?? []),
  ];
  return texts.some(({ value, range }) => {
    const text = unmark(value);
    const around = typeof text === "string" ? flow.enclosing(site, range) : [];
    const [{ expression, trace } = {}] = around;
    const isWord = call?.name === "tobool" && (expression?.kind === "literal" || expression?.kind === "template");
    const isMessage = isWord || (SENTENCE.test(String(text)) && trace?.is.length === 0);
    return isMessage && around.some((it) => chooses(it.expression));
  });
}
