import type { Diagnostic } from "../../diagnostics.js";
import type { Call } from "../../syntax/ast.js";
import type { Dialect } from "../scope.js";

function labelOf(name: string, dialect: Dialect): string {
  const [namespace, ...rest] = name.split("::");
  if (rest.length === 0) return "Call to unknown function";
  if (dialect === "terraform") return "Unknown provider function";
  if (namespace === "core") return "Call to unknown function";
  if (namespace !== "provider") return "Unknown function namespace";
  return rest.length === 1 ? "Unable to parse provider function" : "Unknown function provider";
}

export function unknownFunction({ name, nameRange }: Call, dialect: Dialect): Diagnostic {
  const detail = name.startsWith("provider::")
    ? `tfsim does not have the provider function ${name}.`
    : `No function is named "${name}".`;
  return { summary: labelOf(name, dialect), detail, range: nameRange };
}
