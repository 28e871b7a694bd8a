import { join } from "node:path";
import { STANDARD_INPUT_PATH } from "@tfsim/core/files/bytes.js";
import { PROFILES, type Profile, QUIRKS, type Quirk } from "@tfsim/sim/engine/rules.js";
import type { InputArgument, LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { type Command, InvalidArgumentError, Option } from "commander";

export interface SharedFlags {
  readonly schema?: string[];
  readonly model?: string;
  readonly profile?: Profile;
  readonly quirk?: Quirk[];
  readonly workspace?: string;
  readonly allowRead?: string[];
  readonly download?: boolean;
  readonly json?: boolean;
  /** `--var` and `--var-file` together, since their order decides. */
  readonly var?: InputArgument[];
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const pipeable = (path: string): string => (path === "-" ? STANDARD_INPUT_PATH : path);

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number.");
}

export function withSharedOptions(command: Command): Command {
  return command
    .option("--schema <file>", "output of `terraform providers schema -json` (repeatable)", collect)
    .option("--model <file>", "provider model (default: tfsim.json in the module)")
    .addOption(new Option("--profile <name>", "rules to follow (default: terraform)").choices(Object.keys(PROFILES)))
    .option("--quirk <name>", `defect of an older Terraform (repeatable): ${Object.keys(QUIRKS).join(", ")}`, collect)
    .option("--workspace <name>", "what terraform.workspace gives (default: TF_WORKSPACE, or default)")
    .option("--allow-read <dir>", "let file() and its kin read below this folder too (repeatable)", collect)
    .option("--download", "fetch the remote modules that are not installed, into a cache")
    .option("--json", "print JSON alone on standard output");
}

export function withVariableOptions(command: Command): Command {
  const given: InputArgument[] = [];
  const add = (argument: InputArgument): InputArgument[] => {
    given.push(argument);
    command.setOptionValue("var", given);
    return given;
  };
  return command
    .option("--var <name=value>", "set a variable (repeatable)", (text: string) => add({ var: text }))
    .option("--var-file <file>", "read variables from a file (repeatable)", (file: string) => add({ varFile: file }));
}

/** The files that the flags name, and the model that the module in `directory` may hold. */
export function inputFilesOf({ schema = [], model, var: given = [] }: SharedFlags, directory: string): string[] {
  const varFiles = given.flatMap((argument) => ("varFile" in argument ? argument.varFile : []));
  return [...varFiles, ...schema, ...(model === undefined ? [] : [model]), join(directory, "tfsim.json")];
}

export function loadOptionsFrom(flags: SharedFlags): LoadOptions {
  const { schema, model, profile, quirk, workspace, allowRead } = flags;
  return { schema, model, profile, quirks: quirk, workspace, allowRead, inputs: flags.var, env: process.env };
}
