import { type Diagnostic, textOf } from "../diagnostics.js";
import type { Host, Reference } from "../eval/scope.js";
import { mark } from "../values/marks.js";
import { EPHEMERAL, UNKNOWN, type Value } from "../values/value.js";
import type { Module } from "./module.js";

const UNDECLARED = "is not declared in this module";
const REFUSALS: Readonly<Record<Reference["kind"], readonly [summary: string, reason: string]>> = {
  var: ["Reference to undeclared input variable", UNDECLARED],
  local: ["Reference to undeclared local value", UNDECLARED],
  resource: ["Reference to undeclared resource", UNDECLARED],
  module: ["Reference to undeclared module", UNDECLARED],
  output: ["Reference to undeclared resource", "cannot be read: only the module's caller can read an output"],
  run: ["Reference to undeclared resource", "can be read only in a test file"],
  check: ["Reference to undeclared resource", "can be read only in a test file"],
  count: ['Reference to "count" in non-counted context', "exists only inside a block that has count"],
  each: ['Reference to "each" in context without for_each', "exists only inside a block that has for_each"],
  self: ['Invalid "self" reference', "can be read only in a provisioner, a connection or a postcondition"],
  path: ['Invalid "path" attribute', "does not exist: path has module, root and cwd"],
  terraform: ['Invalid "terraform" attribute', "does not exist: terraform has workspace and applying"],
};

function refusalOf(reference: Reference): readonly [summary: string, reason: string] {
  if (reference.kind === "count" && reference.name !== "index") {
    return ['Invalid "count" attribute', "does not exist: count has only index"];
  }
  if (reference.kind === "each" && reference.name !== "key") {
    if (reference.name === "value") return ["each.value cannot be used in this context", REFUSALS.each[1]];
    return ['Invalid "each" attribute', "does not exist: each has key and value"];
  }
  return REFUSALS[reference.kind];
}

/** Reports a reference to something that is not there. */
export function undeclared(reference: Reference, diagnostics: Diagnostic[]): Value {
  const [summary, reason] = refusalOf(reference);
  diagnostics.push({ summary, detail: `${textOf(reference.range)} ${reason}.`, range: reference.range });
  return UNKNOWN;
}

/** `path.*`, `terraform.*` and OpenTofu's `tofu.*`, which need no instance of the module. Anything else is an error. */
export function resolveContext(
  reference: Reference,
  module: Pick<Module, "directory" | "rootDirectory">,
  host: Host,
  diagnostics: Diagnostic[],
): Value {
  const isTofu = host.dialect === "opentofu" && reference.kind === "resource" && reference.id.startsWith("tofu.");
  switch ("name" in reference && `${isTofu ? "terraform" : reference.kind}.${reference.name}`) {
    case "path.module":
      return module.directory;
    case "path.root":
      return module.rootDirectory ?? ".";
    case "path.cwd":
      return host.files.root;
    case "terraform.workspace":
      return "default";
    case "terraform.applying":
      return mark(host.applying, EPHEMERAL);
    default:
      return undeclared(reference, diagnostics);
  }
}
