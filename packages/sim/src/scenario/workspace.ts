import { InputError } from "@tfsim/core/diagnostics.js";
import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import type { LoadOptions } from "./load-options.js";

/** As Terraform, which takes a name only if it can stand in a URL's path as it is. */
const WORKSPACE_NAME = /^(?!\.\.?$)[\w.~$&+:=@-]+$/;

export function workspaceMistake(name: string): string | undefined {
  if (WORKSPACE_NAME.test(name)) return undefined;
  return `${JSON.stringify(name)} cannot name a workspace: use letters, digits and characters such as "-", "_" and "."`;
}

export function workspaceOf({ workspace, env }: LoadOptions): string {
  const name = workspace ?? (env?.TF_WORKSPACE || DEFAULT_WORKSPACE);
  const mistake = workspaceMistake(name);
  if (mistake) throw new InputError(workspace === undefined ? `TF_WORKSPACE: ${mistake}` : mistake);
  return name;
}
