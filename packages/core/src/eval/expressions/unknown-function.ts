import { type Diagnostic, diagnose } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import type { Call } from "../../syntax/ast.js";
import type { Dialect } from "../scope.js";

function labelOf(name: string, dialect: Dialect): Label {
  const [namespace, ...rest] = name.split("::");
  if (rest.length === 0) return "call-to-unknown-function";
  if (dialect === "terraform") return "unknown-provider-function";
  if (namespace === "core") return "call-to-unknown-function";
  if (namespace !== "provider") return "unknown-function-namespace";
  return rest.length === 1 ? "unable-to-parse-provider-function" : "unknown-function-provider";
}

export function unknownFunction({ name, nameRange }: Call, dialect: Dialect): Diagnostic {
  const detail = name.startsWith("provider::")
    ? `No provider that this module lists in required_providers has ${name}.`
    : `No function is named "${name}".`;
  return diagnose(labelOf(name, dialect), detail, nameRange);
}
