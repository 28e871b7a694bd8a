import { posix } from "node:path";
import type { Reader } from "@tfsim/core/config/blocks/reader.js";
import { sourceFile } from "@tfsim/core/config/folder.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Label } from "@tfsim/core/labels.js";
import type { Attribute, Block, Body } from "@tfsim/core/syntax/ast.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { asKeyword } from "@tfsim/core/syntax/static.js";

/** The files in a folder that are named `*.KIND.hcl` or `*.KIND.json`. Hidden files are editors' own. */
export function filesOfKind(folder: string, kind: "tftest" | "tfmock", { files }: Reader): string[] {
  return files
    .list(folder)
    .filter((name) => !name.startsWith(".") && (name.endsWith(`.${kind}.hcl`) || name.endsWith(`.${kind}.json`)))
    .map((name) => posix.join(folder, name))
    .filter((path) => files.kindOf(path) !== "directory");
}

export function bodyOfFile(path: string, { files, diagnostics }: Reader): Body {
  const bytes = files.read(path);
  if (!bytes) throw new InputError("this is a link to a file that does not exist", path);
  return parseFile(sourceFile(bytes, path, diagnostics), diagnostics);
}

/** Nothing when the argument is left out, or is none of the words. */
export function readKeyword<Word extends string>(
  attribute: Attribute | undefined,
  words: readonly Word[],
  label: Label,
  reader: Reader,
): Word | undefined {
  if (!attribute) return undefined;
  const { name, value } = attribute;
  const word = words.find((each) => each === asKeyword(value));
  return word ?? reader.error(label, `${name} is ${words.join(" or ")}, without quotes.`, value.range);
}

export function singleBlock(blocks: readonly Block[], type: string, reader: Reader): Block | undefined {
  return reader.single(blocks, type, ["multiple-blocks", type]);
}

export function readVariables(blocks: readonly Block[], reader: Reader): ReadonlyMap<string, Attribute> {
  const block = singleBlock(blocks, "variables", reader);
  return block ? readAttributes(block.body, reader.diagnostics) : new Map();
}
