import { resolve } from "node:path";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Block } from "@tfsim/core/syntax/ast.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { argumentOf, blocksIn, bodiesIn, PartialScope, pathsIn, type WrittenValues } from "./partial-scope.js";
import { variablesSetIn } from "./variable-files.js";

/** A module under modules/ shares the examples of its repository. */
const EXAMPLE_FOLDERS = ["examples", "example", "../../examples"];
const DEEPEST_EXAMPLE = 2;
const META_ARGUMENTS = new Set(["source", "version", "count", "for_each", "providers", "depends_on"]);

function foldersIn(files: FileSystem, folder: string, depth: number): string[] {
  const paths = pathsIn(files, folder);
  if (paths.length === 0) return [];
  return [folder, ...(depth === 0 ? [] : paths.flatMap((path) => foldersIn(files, path, depth - 1)))];
}

/** A published module's examples may call it by its registry address, so a remote call counts if its arguments fit. */
function callsModule(call: Block, source: string, folder: string, { module, files }: Configuration): boolean {
  if (/^\.\.?(?:\/|$)/.test(source)) return resolve(files.root, folder, source) === files.root;
  const names = [...readAttributes(call.body, []).keys()].filter((name) => !META_ARGUMENTS.has(name));
  const required = [...module.variables.values()].filter((variable) => variable.default === undefined);
  const fits = names.every((name) => module.variables.has(name)) && required.every(({ name }) => names.includes(name));
  return fits && names.length >= 3;
}

/** The arguments of each call of this module under examples/. */
export function exampleInputs(configuration: Configuration): WrittenValues[] {
  const { files } = configuration;
  return EXAMPLE_FOLDERS.flatMap((folder) => foldersIn(files, folder, DEEPEST_EXAMPLE)).flatMap((folder) => {
    const bodies = bodiesIn(files, folder, /\.tf(?:\.json)?$/);
    const calls = blocksIn(bodies, "module", ["name"]);
    if (calls.length === 0) return [];
    const scope = new PartialScope(configuration, folder, bodies, variablesSetIn(configuration, folder));
    return calls.flatMap((call) => {
      const source = scope.valueOf(argumentOf(call, "source"));
      const isOurs = typeof source === "string" && callsModule(call, source, folder, configuration);
      return isOurs ? [scope.inputsIn(call.body)] : [];
    });
  });
}
