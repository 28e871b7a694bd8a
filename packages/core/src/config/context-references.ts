import { type Diagnostic, diagnose, textOf } from "../diagnostics.js";
import { DEFAULT_WORKSPACE, type Host, type Reference } from "../eval/scope.js";
import type { Label } from "../labels.js";
import { mark } from "../values/marks.js";
import { EPHEMERAL, UNKNOWN, type Value } from "../values/value.js";
import type { Module } from "./module.js";

const UNDECLARED = "is not declared in this module";
const REFUSALS: Readonly<Record<Reference["kind"], readonly [label: Label, reason: string]>> = {
  var: ["reference-to-undeclared-input-variable", UNDECLARED],
  local: ["reference-to-undeclared-local-value", UNDECLARED],
  resource: ["reference-to-undeclared-resource", UNDECLARED],
  module: ["reference-to-undeclared-module", UNDECLARED],
  output: ["reference-to-undeclared-resource", "cannot be read: only the module's caller can read an output"],
  run: ["reference-to-undeclared-resource", "can be read only in a test file"],
  check: ["reference-to-undeclared-resource", "can be read only in a test file"],
  count: ["count-in-non-counted-context", "exists only inside a block that has count"],
  each: ["each-without-for-each", "exists only inside a block that has for_each"],
  self: ["invalid-self-reference", "can be read only in a provisioner, a connection or a postcondition"],
  path: ["invalid-path-attribute", "does not exist: path has module, root and cwd"],
  terraform: ["invalid-terraform-attribute", "does not exist: terraform has workspace and applying"],
};

function refusalOf(reference: Reference): readonly [label: Label, reason: string] {
  if (reference.kind === "count" && reference.name !== "index") {
    return ["invalid-count-attribute", "does not exist: count has only index"];
  }
  if (reference.kind === "each" && reference.name !== "key") {
    if (reference.name === "value") return ["each-value-cannot-be-used-in-this-context", REFUSALS.each[1]];
    return ["invalid-each-attribute", "does not exist: each has key and value"];
  }
  return REFUSALS[reference.kind];
}

/** Reports a reference to something that is not there. */
export function undeclared(reference: Reference, diagnostics: Diagnostic[]): Value {
  const [label, reason] = refusalOf(reference);
  diagnostics.push(diagnose(label, `${textOf(reference.range)} ${reason}.`, reference.range));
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
      return host.workspace ?? DEFAULT_WORKSPACE;
    case "terraform.applying":
      return mark(host.applying, EPHEMERAL);
    default:
      return undeclared(reference, diagnostics);
  }
}
