import { type Diagnostic, InputError, type SourceFile, type SourceRange } from "../diagnostics.js";
import { evaluateConstant } from "../eval/constant.js";
import type { FileSystem } from "../files/file-system.js";
import { readBytes } from "../files/text.js";
import { readAttributes } from "../syntax/body.js";
import { parseExpression, parseFile } from "../syntax/parse.js";
import { withoutTemplates } from "../syntax/static.js";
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
}

export interface InputSources {
  /** Where `TF_VAR_*` is looked up. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** `--var NAME=VALUE` and `--var-file FILE`, in the order given. A file's path is from the working directory. */
  readonly args?: readonly ({ readonly var: string } | { readonly varFile: string })[] | undefined;
}

/** The tfvars files that Terraform loads by itself, in its order. */
function automaticFiles(files: FileSystem): string[] {
  const names = files.list(".");
  return [
    ...names.filter((name) => /^terraform\.tfvars(?:\.json)?$/.test(name)),
    ...names.filter((name) => /\.auto\.tfvars(?:\.json)?$/.test(name)),
  ];
}

/** Text is an expression only for a variable whose type is written and is not primitive. */
function fromText({ name, constraint }: Variable, text: string, diagnostics: Diagnostic[]): Value {
  const type = constraint?.type ?? "string";
  if (typeof type === "string" && type !== "dynamic") return text.normalize("NFC");
  return evaluateConstant(parseExpression({ name: `<value for var.${name}>`, text }, diagnostics), diagnostics);
}

/** The values given for the root module's variables: the environment, then tfvars files, then flags. The last wins. */
export function readInputs(
  { variables }: Module,
  files: FileSystem,
  { env = {}, args = [] }: InputSources,
  diagnostics: Diagnostic[],
): Map<string, Input> {
  // A value that a later one replaces is never evaluated, so it cannot be an error.
  const pending = new Map<string, () => Input>();

  function addText(variable: Variable, text: string, origin: string): void {
    pending.set(variable.name, () => ({ value: fromText(variable, text, diagnostics), origin }));
  }

  function addFile(file: SourceFile): void {
    const body = parseFile(file, diagnostics);
    const declaration = body.kind === "native" && body.blocks.find(({ type }) => type === "variable");
    if (declaration) {
      const detail = "A tfvars file only gives values, as NAME = VALUE. Declare variables in a .tf file.";
      diagnostics.push({ summary: "Variable declaration in .tfvars file", detail, range: declaration.range });
      return;
    }
    for (const { name, value } of readAttributes(body, diagnostics).values()) {
      const evaluated = (): Value => evaluateConstant(withoutTemplates(value), diagnostics);
      if (variables.has(name)) pending.set(name, () => ({ value: evaluated(), origin: file.name, range: value.range }));
    }
  }

  function addFlag(assignment: string): void {
    const [, name, text = ""] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined) throw new InputError("--var takes NAME=VALUE");
    const variable = variables.get(name);
    if (!variable) throw new InputError(`Value for undeclared variable: the module has no ${JSON.stringify(name)}`);
    addText(variable, text, "--var");
  }

  for (const variable of variables.values()) {
    const text = env[`TF_VAR_${variable.name}`];
    if (text !== undefined) addText(variable, text, `TF_VAR_${variable.name}`);
  }
  for (const name of automaticFiles(files)) {
    const bytes = files.read(name);
    if (bytes) addFile(sourceFile(bytes, name, diagnostics));
  }
  for (const arg of args) {
    if ("var" in arg) addFlag(arg.var);
    else addFile(sourceFile(readBytes(arg.varFile, arg.varFile), arg.varFile, diagnostics));
  }
  return new Map(Array.from(pending, ([name, read]) => [name, read()]));
}
