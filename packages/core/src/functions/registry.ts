import type { Dialect, Host } from "../eval/scope.js";
import type { Call } from "../syntax/ast.js";
import { listFunctions } from "./collections/lists.js";
import { mapFunctions } from "./collections/maps.js";
import { selectingFunctions } from "./collections/select.js";
import { setFunctions } from "./collections/sets.js";
import { conversionFunctions, retiredFunctions } from "./conversions.js";
import { hashFunctions } from "./crypto/hashes.js";
import { rsadecrypt } from "./crypto/rsa.js";
import type { FunctionDefinition, FunctionTable } from "./definition.js";
import { byteFunctions } from "./encoding/bytes.js";
import { charsetFunctions } from "./encoding/charsets.js";
import { csvdecode } from "./encoding/csv.js";
import { jsonFunctions } from "./encoding/json.js";
import { tfvarsFunctions } from "./encoding/tfvars.js";
import { yamldecode } from "./encoding/yaml-decode.js";
import { yamlencode } from "./encoding/yaml-encode.js";
import { fileset } from "./files/fileset.js";
import { pathFunctions } from "./files/paths.js";
import { fileFunctions } from "./files/read.js";
import { networkFunctions } from "./network/cidr.js";
import { numberFunctions } from "./numbers.js";
import { openTofuFunctions } from "./opentofu.js";
import { templateFunctions } from "./templates.js";
import { formatFunctions } from "./text/format.js";
import { regexFunctions } from "./text/regex.js";
import { stringFunctions } from "./text/strings.js";
import { dateFunctions } from "./time/dates.js";

function terraformFunctions(): FunctionTable {
  return {
    ...byteFunctions,
    ...charsetFunctions,
    ...conversionFunctions,
    ...dateFunctions,
    ...fileFunctions,
    ...formatFunctions,
    ...hashFunctions,
    ...jsonFunctions,
    ...listFunctions,
    ...mapFunctions,
    ...networkFunctions,
    ...numberFunctions,
    ...pathFunctions,
    ...regexFunctions,
    ...retiredFunctions,
    ...selectingFunctions,
    ...setFunctions,
    ...stringFunctions,
    ...templateFunctions,
    csvdecode,
    fileset,
    rsadecrypt,
    yamldecode,
    yamlencode,
  };
}

const registries: Partial<Record<Dialect, ReadonlyMap<string, FunctionDefinition>>> = {};

/** Built on first use, since the template functions and the evaluator import each other. */
function registryOf(dialect: Dialect): ReadonlyMap<string, FunctionDefinition> {
  const core = dialect === "terraform" ? terraformFunctions() : openTofuFunctions(terraformFunctions());
  const prefixed = (prefix: string, table: FunctionTable) =>
    Object.entries(table).map(([name, definition]) => [prefix + name, definition] as const);
  return new Map([
    ...prefixed("", core),
    ...prefixed("core::", core),
    ...prefixed("provider::terraform::", tfvarsFunctions),
  ]);
}

/** Takes the name as written, with any namespace. `try`, `can` and `convert` are the evaluator's own. */
export function findFunction(name: string, dialect: Dialect): FunctionDefinition | undefined {
  registries[dialect] ??= registryOf(dialect);
  return registries[dialect].get(name);
}

export function functionCalled(call: Call, { dialect, providerFunctions }: Host): FunctionDefinition | undefined {
  return (
    findFunction(call.name, dialect) ?? (call.name.startsWith("provider::") ? providerFunctions?.(call) : undefined)
  );
}

export function functionNames(dialect: Dialect): string[] {
  return [...registryOf(dialect).keys()];
}
