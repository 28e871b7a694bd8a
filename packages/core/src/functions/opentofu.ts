import type { FunctionDefinition, FunctionTable } from "./definition.js";
import { base64gunzip, urldecode } from "./encoding/bytes.js";
import { cidrcontains } from "./network/cidr.js";
import type { Parameter } from "./parameters.js";
import { openTofuTemplatestring } from "./templates.js";

/** How many of a function's first arguments leave no mark on the result when one of them is unknown. */
const LOSES_MARKS = new Map([
  ["base64decode", 1],
  ["file", 1],
  ["filebase64", 1],
  ["fileexists", 1],
  ["fileset", 2],
  ["lookup", 2],
  ["templatefile", 1],
  ...["tobool", "tolist", "tomap", "tonumber", "toset", "tostring"].map((name) => [name, 1] as const),
]);

function losingMarks(definition: FunctionDefinition, count: number): FunctionDefinition {
  const parameters = definition.parameters.map(
    (parameter, position): Parameter =>
      position < count
        ? { ...parameter, allowsUnknown: false, keepsMarks: parameter.keepsMarks === "all" ? "all" : "inner" }
        : parameter,
  );
  return { ...definition, parameters };
}

/** OpenTofu's functions, from Terraform's. Smaller differences are in the bodies, which ask the host. */
export function openTofuFunctions(terraform: FunctionTable): FunctionTable {
  const shared = Object.entries(terraform).map(([name, definition]) => [
    name,
    losingMarks(definition, LOSES_MARKS.get(name) ?? 0),
  ]);
  return {
    ...Object.fromEntries(shared),
    base64gunzip,
    cidrcontains,
    templatestring: openTofuTemplatestring,
    urldecode,
  };
}
