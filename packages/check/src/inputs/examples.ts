import { resolve } from "node:path";
import { sourceFile } from "@tfsim/core/config/folder.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Block, Body } from "@tfsim/core/syntax/ast.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { object } from "@tfsim/core/values/build.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { PROVIDER_SETTINGS } from "./circumstances.js";
import { argumentOf, blocksIn, bodiesIn, PartialScope, pathsIn, type WrittenValues } from "./partial-scope.js";
import { variablesSetIn } from "./variable-files.js";

/** A module under modules/ shares the examples of its repository. */
const EXAMPLE_FOLDERS = ["examples", "example", "../../examples", "test/fixture", "test/fixtures"];
const DEEPEST_EXAMPLE = 2;
const PLACE_SETTINGS = ["region", "zone", "project"];
const FENCED_CODE = /^ *```[^\n]*\n([\s\S]*?)^ *```/gm;
const META_ARGUMENTS = new Set(["source", "version", "count", "for_each", "providers", "depends_on"]);

function foldersIn(files: FileSystem, folder: string, depth: number): string[] {
  const paths = pathsIn(files, folder);
  if (paths.length === 0) return [];
  return [folder, ...(depth === 0 ? [] : paths.flatMap((path) => foldersIn(files, path, depth - 1)))];
}

const inputNamesOf = (call: Block): string[] =>
  [...readAttributes(call.body, []).keys()].filter((name) => !META_ARGUMENTS.has(name));

/** A published module's examples may call it by its registry address, so a remote call counts if its arguments fit. */
function callsModule(call: Block, source: string, folder: string, { module, files }: Configuration): boolean {
  if (folder !== "." && /^\.\.?(?:\/|$)/.test(source)) return resolve(files.root, folder, source) === files.root;
  const names = inputNamesOf(call);
  const required = [...module.variables.values()].filter((variable) => variable.default === undefined);
  const fits = names.every((name) => module.variables.has(name)) && required.every(({ name }) => names.includes(name));
  return fits && names.length >= Math.min(3, module.variables.size || 1);
}

/** What an example's default providers are told about where to work. Credentials and endpoints decide nothing here. */
function providerSettingsIn(bodies: readonly Body[], scope: PartialScope): [string, Value][] {
  const defaults = blocksIn(bodies, "provider", ["name"]).filter((block) => !argumentOf(block, "alias"));
  const settings = defaults.flatMap((block): [string, Value][] => {
    const place = PLACE_SETTINGS.map((name) => [name, scope.valueOf(argumentOf(block, name))] as const);
    const known = place.filter(([, value]) => typeof value === "string");
    return known.length > 0 ? [[block.labels[0] as string, object(known)]] : [];
  });
  return settings.length > 0 ? [[PROVIDER_SETTINGS, object(settings)]] : [];
}

function callsIn(configuration: Configuration, folder: string, bodies: readonly Body[]): WrittenValues[] {
  const calls = blocksIn(bodies, "module", ["name"]);
  if (calls.length === 0) return [];
  const scope = new PartialScope(configuration, folder, bodies, variablesSetIn(configuration, folder));
  return calls.flatMap((call) => {
    const source = scope.valueOf(argumentOf(call, "source"));
    const isOurs = typeof source === "string" && callsModule(call, source, folder, configuration);
    return isOurs ? [new Map([...scope.inputsIn(call.body), ...providerSettingsIn(bodies, scope)])] : [];
  });
}

function examplesOf({ files }: Configuration): [folder: string, bodies: Body[]][] {
  const folders = EXAMPLE_FOLDERS.flatMap((folder) => foldersIn(files, folder, DEEPEST_EXAMPLE));
  return folders.map((folder) => [folder, bodiesIn(files, folder, /\.tf(?:\.json)?$/)]);
}

/** The calls under examples/ whose source is the path of this module's folder. */
export function callsByPath(configuration: Configuration): Block[] {
  return examplesOf(configuration).flatMap(([folder, bodies]) =>
    blocksIn(bodies, "module", ["name"]).filter((call) => {
      const source = argumentOf(call, "source");
      const path = source?.kind === "literal" ? String(source.value) : "";
      return path.startsWith(".") && callsModule(call, path, folder, configuration);
    }),
  );
}

/** The arguments of each call of this module under examples/, with the settings of its providers. */
export function exampleInputs(configuration: Configuration): WrittenValues[] {
  return examplesOf(configuration).flatMap(([folder, bodies]) => callsIn(configuration, folder, bodies));
}

function readmeSnippets({ files }: Configuration): Body[][] {
  return pathsIn(files, ".")
    .filter((path) => /^readme\.(?:md|markdown)$/i.test(path))
    .flatMap((name) => {
      const bytes = ifUsable(() => files.read(name));
      const snippets = bytes ? [...sourceFile(bytes, name, []).text.matchAll(FENCED_CODE)] : [];
      return snippets.map(([, text = ""]) => [parseFile({ name: "readme.tf", text }, [])].flat());
    });
}

/** The same for the calls that the README shows. Nothing runs those, so they may be stale or hold placeholders. */
export function readmeInputs(configuration: Configuration): WrittenValues[] {
  return readmeSnippets(configuration).flatMap((bodies) => callsIn(configuration, ".", bodies));
}

/** The call may be out of date, so it is enough that most of its arguments are the module's. */
export function isCalledInReadme(configuration: Configuration): boolean {
  const calls = readmeSnippets(configuration).flatMap((bodies) => blocksIn(bodies, "module", ["name"]));
  return calls
    .map(inputNamesOf)
    .some((names) => 2 * names.filter((name) => configuration.module.variables.has(name)).length > names.length);
}

/** Some call in an example or the README has `depends_on`, or there is none to show that callers do without. */
export function isCalledWithDependsOn(configuration: Configuration): boolean {
  const shown = [...examplesOf(configuration).map(([, bodies]) => bodies), ...readmeSnippets(configuration)];
  const calls = shown.flatMap((bodies) => blocksIn(bodies, "module", ["name"]));
  return calls.length === 0 || calls.some((call) => argumentOf(call, "depends_on"));
}
