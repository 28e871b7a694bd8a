// Every file that a command writes passes here twice: before any work is done, and as it is written.
import {
  accessSync,
  type BigIntStats,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { fileIdentity, hasRead } from "@tfsim/core/files/bytes.js";
import { MAX_FILE_BYTES } from "@tfsim/core/limits.js";
import { writing } from "@tfsim/events/file-error.js";
import { isOpenStream, writeWholeFile } from "@tfsim/events/output-file.js";

export interface Output {
  readonly path: string;
  /** It holds sensitive values, so only its owner may read it. */
  readonly isPrivate?: boolean;
  /** Tells an earlier output of this kind, which may be replaced whatever its name. Any other file there is kept. */
  readonly isEarlier?: (text: string) => boolean;
  /** What is written begins with all that the file holds, so it may be an input too. */
  readonly isExtended?: boolean;
}

const TERRAFORM_FILE =
  /\.(?:(?:tf|tofu|tfvars)(?:\.json)?|(?:tftest|tofutest|tfmock)\.(?:hcl|json)|terraform\.lock\.hcl)$|[\\/]\.terraform[\\/]/i;
const STATE_NAME = /\.tfstate(?:\.backup|\.json)?$/i;

function isStateText(text: string): boolean {
  try {
    return text.includes('"lineage"') && "lineage" in JSON.parse(text.slice(text.indexOf("{")));
  } catch {
    return false;
  }
}

/** Without zero bytes, so that a state in UTF-16 is known too. */
function textOf(path: string, { size }: BigIntStats): string {
  return size > MAX_FILE_BYTES ? "" : readFileSync(path, "utf8").replaceAll("\0", "");
}

/** What an existing file is, if that is a reason to keep it. */
function reasonToKeep({ path, isEarlier, isExtended }: Output, file: BigIntStats): string | undefined {
  if (hasRead(file) && !isExtended) return "an input of this command";
  if (file.size === 0n && !TERRAFORM_FILE.test(path)) return undefined;
  const text = textOf(path, file);
  if (isEarlier?.(text)) return undefined;
  const names = [resolve(path), realpathSync(path)];
  if (names.some((name) => TERRAFORM_FILE.test(name))) return "a Terraform file";
  if (names.some((name) => STATE_NAME.test(name)) || isStateText(text)) return "a state";
  return isEarlier && "a file of another kind";
}

const refusal = (path: string, what: string): InputError =>
  new InputError(`this is ${what}, and would be lost: write to another file`, path);

function refuseToReplace(output: Output): void {
  const { path } = output;
  writing(path, () => {
    const file = isOpenStream(path) ? undefined : statSync(path, { bigint: true, throwIfNoEntry: false });
    if (file?.isDirectory()) throw new InputError("this is a folder; give the name of a file", path);
    const reason = file?.isFile() && reasonToKeep(output, file);
    if (reason) throw refusal(path, reason);
  });
}

/** The same for all spellings of a path, even before the file exists. Nothing for a device or a pipe. */
function placeOf(path: string): string | undefined {
  if (isOpenStream(path)) return undefined;
  if (!existsSync(path))
    return join(existsSync(dirname(path)) ? realpathSync.native(dirname(path)) : "", basename(path));
  const file = statSync(path, { bigint: true });
  return file.isFile() ? fileIdentity(file) : undefined;
}

/**
 * Makes the outputs' folders. Throws an `InputError` unless each output can be written with nothing lost. `inputs`
 * are the files that the command has yet to read.
 */
export function prepareOutputs(outputs: readonly Output[], inputs: readonly (string | undefined)[] = []): void {
  const taken = new Map(
    inputs.flatMap((path) =>
      path !== undefined && existsSync(path) ? [[placeOf(path), "an input of this command"]] : [],
    ),
  );
  for (const output of outputs) {
    const { path } = output;
    writing(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
    const place = placeOf(path);
    const rival = place === undefined ? undefined : taken.get(place);
    if (rival) throw refusal(path, rival);
    taken.set(place, "another output of this command");
    refuseToReplace(output);
    writing(path, () => accessSync(existsSync(path) ? path : dirname(path), constants.W_OK));
  }
}

export function writeOutput(output: Output, text: string | Uint8Array): void {
  // By now more is known to be an input, such as a template that the module reads.
  refuseToReplace(output);
  writeWholeFile(output.path, text, output.isPrivate ? "owner" : "anyone");
}

export const outputAt = (path: string | undefined, traits?: Omit<Output, "path">): Output[] =>
  path === undefined ? [] : [{ path, ...traits }];
