// `terraform fmt` lines up the equals signs, and the comments, of assignments on consecutive lines.
import type { SourceFile, SourceRange } from "@tfsim/core/diagnostics.js";
import type { Body, Expression } from "@tfsim/core/syntax/ast.js";
import { type Edit, edited } from "@tfsim/core/syntax/edit.js";
import { walk } from "@tfsim/core/syntax/walk.js";
import { bodyOf } from "./blocks.js";

interface Assignment {
  readonly key: SourceRange;
  readonly value: SourceRange;
}

const LINE_BREAK = /^,?[ \t]*(?:(?:#|\/\/).*)?\r?\n?[ \t]*$/;
const BEFORE_COMMENT = /^(,?)([ \t]*)(?:#|\/\/)/;

/** The assignments of each body and of each object. */
function listsIn(body: Body): Assignment[][] {
  if (body.kind !== "native") return [];
  const attributes = [...body.attributes.values()];
  const lists = [attributes.map(({ nameRange, value }) => ({ key: nameRange, value: value.range }))];
  const addObject = (expression: Expression): void => {
    if (
      expression.kind === "object" &&
      expression.range.file.text.lastIndexOf("\n", expression.range.end - 1) > expression.range.start
    )
      lists.push(expression.items.map(({ key, value }) => ({ key: key.range, value: value.range })));
  };
  for (const { value } of attributes) walk(value, addObject);
  return [...lists, ...body.blocks.flatMap((block) => listsIn(block.body))];
}

function groupsOf<T>(items: readonly T[], belongTogether: (one: T, next: T) => boolean): T[][] {
  const groups: T[][] = [];
  for (const [at, item] of items.entries()) {
    if (at > 0 && belongTogether(items[at - 1] as T, item)) groups.at(-1)?.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** By their text. A value in brackets that span lines ends a run, and a heredoc does not. */
function runsIn(file: SourceFile): [text: string, run: Assignment[]][] {
  const { text } = file;
  const isFlat = ({ value }: Assignment): boolean => /^<<|^.*$/.test(text.slice(value.start, value.end));
  const areNeighbours = (one: Assignment, next: Assignment): boolean => {
    const between = text.slice(one.value.end, next.key.start);
    return isFlat(one) && isFlat(next) && between.includes("\n") && LINE_BREAK.test(between);
  };
  return listsIn(bodyOf(file))
    .flatMap((list) => groupsOf(list, areNeighbours))
    .map((run) => [run.map(({ key, value }) => text.slice(key.start, value.end).split("\n")[0]).join("\n"), run]);
}

function alignmentOf(run: readonly Assignment[], file: SourceFile): Edit[] {
  const spaces = (start: number, old: string, count: number): Edit => ({
    range: { file, start, end: start + old.length },
    text: " ".repeat(count),
  });
  const widthOf = ({ start, end }: SourceRange): number => [...file.text.slice(start, end)].length;
  const widest = Math.max(...run.map(({ key }) => widthOf(key)));
  const signs = run.flatMap(({ key, value }) => {
    const gap = /^[ \t]*(?==)/.exec(file.text.slice(key.end, value.start))?.[0];
    return gap === undefined ? [] : spaces(key.end, gap, widest - widthOf(key) + 1);
  });
  const tails = run.map(({ value }) => {
    const [found, comma = "", gap = ""] = BEFORE_COMMENT.exec(file.text.slice(value.end)) ?? [];
    return found ? { at: value.end + comma.length, gap, width: widthOf(value) + comma.length } : undefined;
  });
  const comments = groupsOf(tails, (one, next) => Boolean(one && next)).flatMap((group) => {
    const longest = Math.max(...group.map((tail) => tail?.width ?? 0));
    return group.flatMap((tail) => (tail ? spaces(tail.at, tail.gap, longest - tail.width + 1) : []));
  });
  return [...signs, ...comments];
}

/** The text after some edits, with the file's own line ends. Only the runs that they change are lined up. */
export function laidOut(file: SourceFile, edits: readonly Edit[]): string {
  const lineEnd = /\r?\n/.exec(file.text)?.[0] ?? "\n";
  const fitted = edits.map(({ range, text }) => ({ range, text: text.replace(/\r?\n/g, lineEnd) }));
  const rough = { name: file.name, text: edited(file.text, fitted) };
  const untouched = new Map(runsIn(file));
  return edited(
    rough.text,
    runsIn(rough).flatMap(([text, run]) => (untouched.has(text) ? [] : alignmentOf(run, rough))),
  );
}
