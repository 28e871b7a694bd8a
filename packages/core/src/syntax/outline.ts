// What the tree leaves out: where the comments are, and where each block ends.
import { cached } from "../cached.js";
import type { SourceFile, SourceRange } from "../diagnostics.js";
import type { Body } from "./ast.js";
import { attempt, SyntaxFailure } from "./failure.js";
import { parseNativeBody } from "./native/parse.js";
import type { Extents } from "./native/scanner.js";
import { walk } from "./walk.js";

export interface Outline {
  readonly comments: readonly SourceRange[];
  /** Each block, argument and item of an object, whole, at any depth. The outer comes before the inner. */
  readonly items: readonly SourceRange[];
  /** The top-level blocks, whole, by a name such as `aws_vpc.main` or `output.id`. */
  readonly blocks: readonly { readonly name: string; readonly range: SourceRange }[];
}

/** Empty for JSON, and for a file that does not parse. */
export const outlineOf: (file: SourceFile) => Outline = cached((file) => {
  const layout: Extents = { commentEnds: new Map(), blockEnds: new Map() };
  const top = file.name.endsWith(".json") ? undefined : attempt(() => parseNativeBody(file, layout));
  if (!top || top instanceof SyntaxFailure) return { comments: [], items: [], blocks: [] };
  const whole = ({ start, end }: SourceRange): SourceRange => ({
    file,
    start,
    end: layout.blockEnds.get(start) ?? end,
  });
  const items: SourceRange[] = [];
  const visit = (body: Body): void => {
    if (body.kind !== "native") return;
    for (const { range, value } of body.attributes.values()) {
      items.push(range);
      walk(value, (part) => {
        for (const item of part.kind === "object" ? part.items : []) {
          items.push({ file, start: item.key.range.start, end: item.value.range.end });
        }
      });
    }
    for (const block of body.blocks) {
      items.push(whole(block.range));
      visit(block.body);
    }
  };
  visit(top);
  return {
    comments: Array.from(layout.commentEnds, ([start, end]) => ({ file, start, end })),
    items: items.sort((a, b) => a.start - b.start),
    blocks: top.blocks.map(({ type, labels, range }) => ({
      name: [...(type === "resource" ? [] : [type]), ...labels].join("."),
      range: whole(range),
    })),
  };
});
