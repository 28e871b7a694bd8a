import type { Diagnostic, SourceRange } from "@tfsim/core/diagnostics.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Call } from "@tfsim/core/syntax/ast.js";

/** The call that an error is of. An error about one argument lies at that argument. */
export function failedCall({ code, range }: Diagnostic, flow: Flow): Call | undefined {
  if (!range || (code !== "invalid-function-argument" && code !== "error-in-function-call")) return undefined;
  const isAt = ({ start, end }: SourceRange): boolean => start === range.start && end === range.end;
  const isFailed = (call: Call): boolean =>
    code === "error-in-function-call" ? isAt(call.range) : call.args.some((argument) => isAt(argument.range));
  return [...flow.sites.all.values()]
    .flatMap((site) => flow.enclosing(site, range))
    .flatMap(({ expression }) => (expression.kind === "call" ? expression : []))
    .find(isFailed);
}

/** The name of the function that failed by itself, and not for one of its arguments. */
export const failedFunctionOf = (diagnostic: Diagnostic, flow: Flow): string | undefined =>
  diagnostic.code === "error-in-function-call" ? failedCall(diagnostic, flow)?.name : undefined;

/** Authors call these with what they cannot take, in order to raise an error. */
export const RAISING_FUNCTIONS: readonly string[] = ["tobool", "tonumber", "file", "regex", "index", "parseint"];
