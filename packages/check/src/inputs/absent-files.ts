import { isAbsolute, posix } from "node:path";
import { type Diagnostic, ifUsable, textOf } from "@tfsim/core/diagnostics.js";
import { isElsewhere } from "@tfsim/core/files/elsewhere.js";
import { readsFiles } from "@tfsim/core/flow/calls.js";
import { type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import type { Call } from "@tfsim/core/syntax/ast.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { failedCall } from "../lifecycle/failed-call.js";
import { isRootStack } from "./callers.js";
import { isFile } from "./paths.js";

const WRITERS = ["archive_file", "local_file", "local_sensitive_file"];

function pathGivenTo({ args: [first] }: Call, { culprits = [] }: Diagnostic): string | undefined {
  const value =
    first?.kind === "literal" ? first.value : culprits.find(({ range }) => range.start === first?.range.start)?.value;
  const path = value === undefined ? value : unmark(value);
  return typeof path === "string" ? path : undefined;
}

/** To read a file before the same apply has written it is the module's mistake, whatever git makes of the file. */
function isWrittenByModule(call: Call, path: string, flow: Flow): boolean {
  const sites = [...flow.sites.all.values()];
  const reads = sites.flatMap((site) => readsIn(flow.tracesAt(site).get(call)?.origins ?? []));
  if (reads.some(({ declaration }) => WRITERS.includes(declaration.resource.type))) return true;
  const written = [posix.basename(path), ...call.args.slice(0, 1).map(({ range }) => textOf(range))];
  return [...flow.sites.declarations.values()].some(({ resource: { type, body } }) => {
    const attributes = WRITERS.includes(type) && body.kind === "native" ? body.attributes : undefined;
    const target = attributes?.get("output_path") ?? attributes?.get("filename");
    return target !== undefined && written.some((text) => textOf(target.value.range).includes(text));
  });
}

/** A path that does not start at `path.module` starts at the caller, which may be in the folder above. */
function isCallers({ args: [first] }: Call, path: string, configuration: Configuration): boolean {
  const { files } = configuration;
  if (isRootStack({ configuration }) || first?.kind !== "literal" || isAbsolute(path)) return false;
  const hasCaller = ifUsable(() => files.list(".."))?.some((name) => name.endsWith(".tf")) === true;
  return hasCaller && !isFile(files, path) && isFile(files, posix.join("..", path));
}

/** The call behind an error, if all that is wrong with it is that a checkout cannot have its file. */
export function callOfAbsentFile(diagnostic: Diagnostic, configuration: Configuration): Call | undefined {
  const flow = flowOf(configuration.module);
  const call = failedCall(diagnostic, flow);
  if (!call || !readsFiles(call.name)) return undefined;
  const path = pathGivenTo(call, diagnostic);
  if (path === undefined || isWrittenByModule(call, path, flow)) return undefined;
  return isElsewhere(configuration.files, path) || isCallers(call, path, configuration) ? call : undefined;
}
