// Small changes to native syntax. Their text has plain line feeds, and leaves it to `aligned` to line up the signs.
import { type SourceFile, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import type { Attribute, Expression } from "@tfsim/core/syntax/ast.js";
import { type Edit, extentOf } from "@tfsim/core/syntax/edit.js";
import { lineOf } from "../../findings/location.js";
import { blocksIn, type NativeBlock } from "./blocks.js";

export const replacing = ({ range }: { readonly range: SourceRange }, text: string): Edit => ({ range, text });

const inserting = (file: SourceFile, at: number, text: string): Edit => ({ range: { file, start: at, end: at }, text });

const indentAt = (range: SourceRange): string => /^[ \t]*/.exec(lineOf(range).text)?.[0] ?? "";

const indented = (lines: readonly string[], indent: string): string =>
  lines.map((line) => `${line && indent + line}\n`).join("");

export const blockLines = (header: string, lines: readonly string[]): string[] => [
  `${header} {`,
  ...lines.map((line) => line && `  ${line}`),
  "}",
];

function nextLineAfter({ file: { text }, end }: SourceRange): number {
  const at = text.indexOf("\n", end - 1);
  return at < 0 ? text.length : at + 1;
}

/** Adds lines after the last argument of a block, or else as a paragraph at its end. */
export function adding(block: NativeBlock, lines: readonly string[], place: "argument" | "paragraph"): Edit {
  const { file, end } = extentOf(block);
  const { attributes, blocks, range: brace } = block.body;
  const outer = indentAt(block.range);
  const inside = { file, start: brace.start + 1, end: end - 1 };
  if (!textOf(inside).includes("\n")) {
    const old = textOf(inside).trim();
    const kept = old === "" ? [] : place === "paragraph" ? [old, ""] : [old];
    return { range: inside, text: `\n${indented([...kept, ...lines], `${outer}  `)}${outer}` };
  }
  const last = [...attributes.values()].at(-1);
  const sample = last ?? blocks[0];
  const indent = sample ? indentAt(sample.range) : `${outer}  `;
  if (place === "argument") return inserting(file, nextLineAfter(last?.range ?? brace), indented(lines, indent));
  const { start } = lineOf({ file, start: end - 1, end });
  const hasGap = !sample || /\n[ \t]*\r?\n$/.test(file.text.slice(inside.start, start));
  return inserting(file, start, indented(hasGap ? lines : ["", ...lines], indent));
}

/** Puts a top-level block after another. */
export function addingAfter(block: NativeBlock, lines: readonly string[]): Edit {
  const extent = extentOf(block);
  const at = nextLineAfter(extent);
  const gap = extent.file.text[at - 1] === "\n" ? [""] : ["", ""];
  return inserting(extent.file, at, indented([...gap, ...lines], ""));
}

/** Takes out whole lines, and the empty one that would be left over. */
export function removing(range: SourceRange): Edit {
  const { file } = range;
  const line = lineOf(range);
  if (file.text.slice(line.start, range.start).trim() !== "") return { range, text: "" };
  let [start, end] = [line.start, nextLineAfter(range)];
  const gapBefore = /\n([ \t]*\r?\n)$/.exec(file.text.slice(0, start))?.[1];
  const gapAfter = /^[ \t]*\r?\n/.exec(file.text.slice(end))?.[0];
  const isLast = /^[ \t]*(?:\}|$)/.test(file.text.slice(end));
  if (gapBefore && (gapAfter || isLast)) start -= gapBefore.length;
  else if (gapAfter && start === 0) end += gapAfter.length;
  return { range: { file, start, end }, text: "" };
}

/** Takes an argument out of its block, and the block too if that was all that it held. */
export const removingFrom = (block: NativeBlock, { range }: Attribute): Edit =>
  removing(block.body.attributes.size + block.body.blocks.length === 1 ? extentOf(block) : range);

function extending(list: Expression, items: readonly string[]): Edit[] {
  if (list.kind !== "tuple") return [];
  const fresh = items.filter((item) => !list.items.some(({ range }) => textOf(range) === item));
  const last = list.items.at(-1)?.range;
  if (!last) return [replacing(list, `[${fresh.join(", ")}]`)];
  const hasOwnLine = lineOf(last).start > list.range.start;
  if (!hasOwnLine) return [inserting(last.file, last.end, fresh.map((item) => `, ${item}`).join(""))];
  // Going first leaves the comma and the comment of the last line alone.
  const first = (list.items[0] as Expression).range;
  return [inserting(first.file, first.start, fresh.map((item) => `${item},\n${indentAt(last)}`).join(""))];
}

/** A list is added to the one that is there. */
export type Settings = Readonly<Record<string, string | readonly string[]>>;

const settingLines = (settings: Settings): string[] =>
  Object.entries(settings).map(
    ([name, value]) => `${name} = ${typeof value === "string" ? value : `[${value.join(", ")}]`}`,
  );

export function setting(block: NativeBlock, settings: Settings, place: "argument" | "paragraph" = "argument"): Edit[] {
  const { attributes } = block.body;
  const entries = Object.entries(settings);
  const fresh = settingLines(Object.fromEntries(entries.filter(([name]) => !attributes.has(name))));
  const changed = entries.flatMap(([name, value]) => {
    const old = attributes.get(name)?.value;
    if (!old) return [];
    return typeof value === "string" ? replacing(old, value) : extending(old, value);
  });
  return fresh.length === 0 ? changed : [...changed, adding(block, fresh, place)];
}

export const lifecycleOf = (block: NativeBlock): NativeBlock | undefined => blocksIn(block.body, "lifecycle")[0];

export function settingLifecycle(block: NativeBlock, settings: Settings): Edit[] {
  const lifecycle = lifecycleOf(block);
  return lifecycle
    ? setting(lifecycle, settings)
    : [adding(block, blockLines("lifecycle", settingLines(settings)), "paragraph")];
}
