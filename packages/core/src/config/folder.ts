// From a folder's files to its top-level blocks.

import { posix } from "node:path";
import { type Diagnostic, diagnose, InputError, type SourceFile } from "../diagnostics.js";
import { decodeText } from "../files/text.js";
import type { Block } from "../syntax/ast.js";
import { parseFile } from "../syntax/parse.js";
import { shapeOf } from "../syntax/shape.js";
import type { Reader } from "./blocks/reader.js";

const NAMED = ["name"];
const TYPED = ["type", "name"];
const BLOCKS = {
  ...{ terraform: [], required_providers: [], locals: [], moved: [], removed: [], import: [] },
  ...{ provider: NAMED, variable: NAMED, output: NAMED, module: NAMED, check: NAMED },
  ...{ resource: TYPED, data: TYPED, ephemeral: TYPED },
};
const SHAPES = { terraform: shapeOf({ blocks: { ...BLOCKS, action: TYPED } }), opentofu: shapeOf({ blocks: BLOCKS }) };

export interface Folder {
  readonly files: readonly SourceFile[];
  readonly blocks: readonly Block[];
  /** The blocks of override files. */
  readonly overrides: readonly Block[];
}

/** In OpenTofu, `NAME.tofu` takes the place of `NAME.tf`. Hidden files are editors' own. */
function configurationNames(names: readonly string[], isOpenTofu: boolean): string[] {
  return names.filter((name) => {
    if (name.startsWith(".")) return false;
    if (/\.tofu(?:\.json)?$/.test(name)) return isOpenTofu;
    const twin = name.replace(/\.tf(\.json)?$/, ".tofu$1");
    return twin !== name && !(isOpenTofu && names.includes(twin));
  });
}

/** Terraform lets a comment hold any bytes. An empty interpolation in their place is an error everywhere else. */
function withStrayBytesInComments(bytes: Uint8Array, name: string): SourceFile | undefined {
  const text = new TextDecoder().decode(bytes);
  const errors: Diagnostic[] = [];
  parseFile({ name, text: text.replaceAll("\ufffd", " ${}") }, errors);
  return errors.length === 0 && !name.endsWith(".json") ? { name, text } : undefined;
}

/** A file in another encoding is an error in the configuration, as it is to Terraform, and gives no text. */
export function sourceFile(bytes: Uint8Array, name: string, diagnostics: Diagnostic[]): SourceFile {
  try {
    return { name, text: decodeText(bytes, name) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const readable = withStrayBytesInComments(bytes, name);
    if (readable) return readable;
    const file = { name, text: "\n".repeat((error.line ?? 1) - 1) };
    const range = { file, start: file.text.length, end: file.text.length };
    diagnostics.push(diagnose("invalid-character-encoding", `In ${name}, ${error.reason}.`, range));
    return { name, text: name.endsWith(".json") ? "{}" : "" };
  }
}

export function readFolder(directory: string, reader: Reader): Folder {
  const fileSystem = reader.files;
  const files: SourceFile[] = [];
  const blocks: Block[] = [];
  const overrides: Block[] = [];
  for (const name of configurationNames(fileSystem.list(directory), reader.isOpenTofu)) {
    const path = posix.join(directory, name);
    if (fileSystem.kindOf(path) === "directory") continue;
    const bytes = fileSystem.read(path);
    if (!bytes) throw new InputError("this is a link to a file that does not exist", path);
    const file = sourceFile(bytes, path, reader.diagnostics);
    files.push(file);
    const isOverride = /(?:^|_)override\.(?:tf|tofu)(?:\.json)?$/.test(name);
    for (const block of reader.body(parseFile(file, reader.diagnostics), SHAPES[reader.dialect]).blocks) {
      if (block.type === "action") reader.unsupported("action blocks", block.range);
      else if (block.type !== "required_providers") (isOverride ? overrides : blocks).push(block);
      else reader.error("invalid-required-providers-block", "It belongs inside a terraform block.", block.range);
    }
  }
  return { files, blocks, overrides };
}
