import { type Diagnostic, InputError, positionOf, type SourceFile, textOf } from "../diagnostics.js";
import { MAX_NESTING_DEPTH } from "../limits.js";
import type { JsonNode, JsonProperty } from "../syntax/json/node.js";
import { parseJson } from "../syntax/json/parse.js";
import { readText } from "./text.js";

export type JsonPath = readonly PropertyKey[];

export interface JsonDocument {
  readonly file: SourceFile;
  /** Plain data, except that a number which a JavaScript number would round is a `Num`. */
  readonly data: unknown;
  /** The line of the entry at `path`, or of the nearest one around it that exists. */
  lineOf(path: JsonPath): number;
  /** An error about the entry at `path`, to throw. */
  errorAt(path: JsonPath, reason: string): InputError;
}

/** Every decimal of up to 15 digits survives as a double. */
const LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{2})/;

function treeOf(file: SourceFile): JsonNode {
  const diagnostics: Diagnostic[] = [];
  const tree = parseJson(file, diagnostics);
  if (diagnostics[0]) throw InputError.from(diagnostics[0]);
  if (!tree) throw new InputError("the file is not JSON", file.name, 1);
  return tree;
}

function exactData(node: JsonNode): unknown {
  if (node.kind === "array") return node.items.map(exactData);
  if (node.kind === "object") {
    return Object.fromEntries(node.properties.map(({ name, value }) => [name, exactData(value)]));
  }
  const text = textOf(node.range);
  if (typeof node.value === "string") return node.value;
  return LONG_NUMBER.test(text) && String(Number(text)) !== text ? node.value : JSON.parse(text);
}

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== "object" || data === null) return false;
  return depth === 0 || Object.values(data).some((item) => isDeeperThan(depth - 1, item));
}

/** The built-in parser is far quicker, so ours is left for what it cannot do: exact numbers and located errors. */
function dataOf(file: SourceFile): unknown {
  if (!LONG_NUMBER.test(file.text)) {
    try {
      const data: unknown = JSON.parse(file.text);
      if (!isDeeperThan(MAX_NESTING_DEPTH, data)) return data;
    } catch {
      // Reported below, with its line.
    }
  }
  return exactData(treeOf(file));
}

/** Throws an `InputError` for text that is not JSON. */
export function jsonDocument(file: SourceFile): JsonDocument {
  const lineOf = (path: JsonPath): number => {
    let node: JsonNode | undefined = treeOf(file);
    let { range } = node;
    for (const step of path) {
      if (node?.kind === "object") {
        const property: JsonProperty | undefined = node.properties.findLast(({ name }) => name === String(step));
        range = property?.nameRange ?? range;
        node = property?.value;
      } else {
        node = node?.kind === "array" ? node.items[Number(step)] : undefined;
        range = node?.range ?? range;
      }
    }
    return positionOf(range).line;
  };
  const errorAt = (path: JsonPath, reason: string): InputError => new InputError(reason, file.name, lineOf(path));
  return { file, data: dataOf(file), lineOf, errorAt };
}

/** Reads a JSON file that the user named. `name` is how messages show it. */
export function readJson(path: string, name: string = path): JsonDocument {
  return jsonDocument(readText(path, name));
}
