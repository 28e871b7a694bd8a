import { posix } from "node:path";
import type { Module } from "@tfsim/core/config/module.js";
import { ifUsable, textOf } from "@tfsim/core/diagnostics.js";
import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { readsFiles } from "@tfsim/core/flow/calls.js";
import { type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { workspaceMistake } from "@tfsim/sim/scenario/workspace.js";
import { isFile } from "./paths.js";

/** No path has this in it. */
const HOLE = "\0";

/** What comes before and after the workspace in a path, if all else in it is written out. */
function aroundWorkspace(path: Expression | undefined, flow: Flow): string[] {
  const pieces = (path?.kind === "template" ? path.parts : []).map((part) => {
    if (part.kind === "literal") return String(part.value);
    if (["path.module", "path.root"].includes(textOf(part.range))) return ".";
    const isWorkspace = flow.traceOf(flow.sites.root, part.range).is.some(({ owner }) => owner === WORKSPACE);
    return isWorkspace ? HOLE : undefined;
  });
  return pieces.includes(undefined) ? [] : pieces.join("").split(HOLE);
}

/** Those that have a file, where the root reads one such as `env/${terraform.workspace}.yml`. */
function workspacesWithFiles(flow: Flow, files: FileSystem): string[] {
  return [...flow.tracesAt(flow.sites.root).keys()].flatMap((call) => {
    const [before, after, more] =
      call.kind === "call" && readsFiles(call.name) ? aroundWorkspace(call.args[0], flow) : [];
    if (before === undefined || after === undefined || more !== undefined) return [];
    const start = before.slice(before.lastIndexOf("/") + 1);
    const [end = ""] = after.split("/");
    const entries = ifUsable(() => files.list(posix.dirname(`${before}x`))) ?? [];
    return entries
      .map((entry) => entry.slice(start.length, entry.length - end.length))
      .filter((name) => name !== "" && isFile(files, before + name + after));
  });
}

/** The names that the module compares the workspace with, looks up, or has files for. `default` stands for any other. */
export function knownWorkspaces({ module, files }: { readonly module: Module; readonly files?: FileSystem }): string[] {
  const flow = flowOf(module);
  const literals = [...(flow.usages.get(WORKSPACE)?.literals ?? [])];
  const filed = files ? workspacesWithFiles(flow, files) : [];
  const names = filed.length > 0 ? filed : literals.filter((name) => typeof name === "string");
  const valid = names.filter((name) => !workspaceMistake(name));
  return valid.length > 0 ? [...new Set([...valid, ...(filed.length > 0 ? [] : [DEFAULT_WORKSPACE])])] : [];
}
