import { posix, resolve } from "node:path";
import { type Diagnostic, diagnose, InputError, ifUsable, type SourceFile, type SourceRange } from "../diagnostics.js";
import { evaluateConstant } from "../eval/constant.js";
import { readGivenBytes } from "../files/bytes.js";
import type { FileSystem } from "../files/file-system.js";
import { nearestNameHint } from "../nearest-name.js";
import type { Expression } from "../syntax/ast.js";
import { readAttributes } from "../syntax/body.js";
import { parseExpression, parseFile } from "../syntax/parse.js";
import type { Value } from "../values/value.js";
import { sourceFile } from "./folder.js";
import type { Module, Variable } from "./module.js";

/** A value for a root variable, not yet converted to its type. */
export interface Input {
  readonly value: Value;
  /** `TF_VAR_NAME`, `--var`, or a file's name. */
  readonly origin: string;
  /** Only for a value from a file. */
  readonly range?: SourceRange;
  /** A saved plan gave it. */
  readonly isPlanned?: boolean;
}

export interface InputSources {
  /** Where `TF_VAR_*` is looked up. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** `--var NAME=VALUE` and `--var-file FILE`, in the order given. A file's path is from the working directory. */
  readonly args?: readonly ({ readonly var: string } | { readonly varFile: string })[] | undefined;
  /** The flags are meant for another version of the module too, so this one need not declare what they set. */
  readonly areShared?: boolean | undefined;
}

/** A value as it was written. One that a later one replaces is never evaluated, so it cannot be an error. */
export type WrittenInput = { readonly origin: string } & (
  | { readonly text: string }
  | { readonly expression: Expression }
);

const FLAG = "--var";

function inputsInFile(file: SourceFile, diagnostics: Diagnostic[]): [string, WrittenInput][] {
  const body = parseFile(file, diagnostics);
  const declaration = body.kind === "native" && body.blocks.find(({ type }) => type === "variable");
  if (declaration) {
    const detail = "A tfvars file only gives values, as NAME = VALUE. Declare variables in a .tf file.";
    diagnostics.push(diagnose("variable-declaration-in-tfvars-file", detail, declaration.range));
    return [];
  }
  const attributes = readAttributes(body, diagnostics);
  return Array.from(attributes, ([name, { value }]) => [name, { origin: file.name, expression: value }]);
}

/** What the tfvars files that Terraform loads by itself from a folder give, in its order. */
export function automaticInputs(
  files: FileSystem,
  folder: string,
  diagnostics: Diagnostic[],
): [string, WrittenInput][] {
  const names = files.list(folder);
  return [
    ...names.filter((name) => /^terraform\.tfvars(?:\.json)?$/.test(name)),
    ...names.filter((name) => /\.auto\.tfvars(?:\.json)?$/.test(name)),
  ].flatMap((name) => {
    const path = posix.join(folder, name);
    const bytes = files.read(path);
    return bytes ? inputsInFile(sourceFile(bytes, path, diagnostics), diagnostics) : [];
  });
}

function inputOfFlag(assignment: string): [string, WrittenInput] {
  const [, name, text = ""] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined) throw new InputError("--var takes NAME=VALUE");
  return [name, { origin: FLAG, text }];
}

/** A revision has its own copy of a file of variables that is under version control. */
function variableFile(files: FileSystem, path: string): Uint8Array {
  return (files.revision && ifUsable(() => files.read(resolve(path)))) || readGivenBytes(path);
}

/** Every value that is given, declared or not: the environment, then tfvars files, then flags. The last wins. */
export function writtenInputs(
  files: FileSystem,
  { env = {}, args = [] }: InputSources,
  diagnostics: Diagnostic[],
): Map<string, WrittenInput> {
  const fromEnvironment = Object.entries(env).flatMap(([origin, text]): [string, WrittenInput][] =>
    origin.startsWith("TF_VAR_") && text !== undefined ? [[origin.slice("TF_VAR_".length), { origin, text }]] : [],
  );
  const automatic = automaticInputs(files, ".", diagnostics);
  const fromFlags = args.flatMap((arg) =>
    "var" in arg
      ? [inputOfFlag(arg.var)]
      : inputsInFile(sourceFile(variableFile(files, arg.varFile), arg.varFile, diagnostics), diagnostics),
  );
  return new Map([...fromEnvironment, ...automatic, ...fromFlags]);
}

/** Text is an expression only for a variable whose type is written and is not primitive. */
export function evaluateInput(
  written: WrittenInput,
  { name, constraint }: Pick<Variable, "name" | "constraint">,
  diagnostics: Diagnostic[],
): Input {
  const { origin } = written;
  if ("expression" in written) {
    return { value: evaluateConstant(written.expression, diagnostics), origin, range: written.expression.range };
  }
  const type = constraint?.type ?? "string";
  if (typeof type === "string" && type !== "dynamic") return { value: written.text.normalize("NFC"), origin };
  const expression = parseExpression({ name: `<value for var.${name}>`, text: written.text }, diagnostics);
  return { value: evaluateConstant(expression, diagnostics), origin };
}

/** The warning for a value that no variable takes. */
export function undeclaredVariable({ variables }: Module, name: string, range?: SourceRange): Diagnostic {
  const detail = `The module has no variable ${JSON.stringify(name)}.${nearestNameHint(name, variables.keys())}`;
  return diagnose("value-for-undeclared-variable", detail, range);
}

/** The values given for the root module's variables. The environment may hold others, as it serves many modules. */
export function readInputs(
  module: Module,
  files: FileSystem,
  sources: InputSources,
  diagnostics: Diagnostic[],
  warnings: Diagnostic[] = [],
): Map<string, Input> {
  const inputs = new Map<string, Input>();
  for (const [name, written] of writtenInputs(files, sources, diagnostics)) {
    const variable = module.variables.get(name);
    if (variable) inputs.set(name, evaluateInput(written, variable, diagnostics));
    else if (written.origin === FLAG && !sources.areShared) {
      throw new InputError(`Value for undeclared variable: the module has no ${JSON.stringify(name)}`);
    } else if ("expression" in written) warnings.push(undeclaredVariable(module, name, written.expression.range));
  }
  return inputs;
}
