import { evaluate } from "../eval/evaluate.js";
import { type Scope, validatingHost } from "../eval/scope.js";
import { UNKNOWN, type Value } from "../values/value.js";
import type { Reader } from "./blocks/reader.js";
import { resolveContext } from "./context-references.js";
import type { Module } from "./module.js";

/** Each step of a chain takes several stack frames. */
const LONGEST_CHAIN = 100;

/** What a module's `source` may read while the configuration loads: locals, `path` and `terraform`. */
export function staticScope(module: Pick<Module, "directory" | "locals" | "variables">, reader: Reader): Scope {
  const host = validatingHost(
    { dialect: reader.dialect, workspace: reader.workspace, cautiousTry: false },
    reader.files,
  );
  const locals = new Map<string, Value>();
  let depth = 0;
  const scope: Scope = {
    host,
    resolve(reference, diagnostics) {
      const { kind, range } = reference;
      const local = kind === "local" && module.locals.get(reference.name);
      if (local) {
        if (!locals.has(local.name) && depth < LONGEST_CHAIN) {
          // A local that reads itself finds this.
          locals.set(local.name, UNKNOWN);
          depth++;
          locals.set(local.name, evaluate(local.value, scope, diagnostics));
          depth--;
        }
        return locals.get(local.name) ?? UNKNOWN;
      }
      const variable = kind === "var" && module.variables.get(reference.name);
      if (variable) {
        if (variable.constant || reader.isOpenTofu) reader.unsupported("a module source that reads a variable", range);
      } else if (kind === "resource" || kind === "module") {
        const label = reader.label("invalid-module-source", "dynamic-value-in-static-context");
        reader.error(label, "A module is loaded before any resource or output has a value.", range);
      } else return resolveContext(reference, module, host, diagnostics);
      return UNKNOWN;
    },
  };
  return scope;
}
