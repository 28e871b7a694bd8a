// Finds blocks and arguments as they are written, with the meta-arguments that loading takes out.
import { cached } from "@tfsim/core/cached.js";
import type { SourceFile, SourceRange } from "@tfsim/core/diagnostics.js";
import type { Attribute, Block, Body, NativeBody } from "@tfsim/core/syntax/ast.js";
import { extentOf } from "@tfsim/core/syntax/edit.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";

export interface NativeBlock extends Block {
  readonly body: NativeBody;
}

export const blocksIn = (body: Body, type?: string): NativeBlock[] =>
  (body.kind === "native" ? (body.blocks as NativeBlock[]) : []).filter((block) => block.type === (type ?? block.type));

export const bodyOf: (file: SourceFile) => Body = cached((file) => parseFile(file, []));

export const encloses = (outer: SourceRange, inner: SourceRange): boolean =>
  outer.file.name === inner.file.name && outer.start <= inner.start && inner.end <= outer.end;

/** The outermost first. There are none in a JSON file. */
export function blocksAround(range: SourceRange, body = bodyOf(range.file)): NativeBlock[] {
  const block = blocksIn(body).findLast((it) => it.range.start <= range.start);
  return block && encloses(extentOf(block), range) ? [block, ...blocksAround(range, block.body)] : [];
}

export const blockOf = ({ range }: { readonly range: SourceRange }): NativeBlock | undefined => blocksAround(range)[0];

/** The block that an argument at this path would be written in, if there is just one. */
export function holderOf(block: NativeBlock, path: readonly string[]): NativeBlock | undefined {
  if (path.length <= 1) return block;
  const [inner, other] = blocksIn(block.body, path[0]);
  return inner && !other ? holderOf(inner, path.slice(1)) : undefined;
}

export const argumentAt = (block: NativeBlock, path: readonly string[]): Attribute | undefined =>
  holderOf(block, path)?.body.attributes.get(path.at(-1) ?? "");

/** Every argument at any depth of blocks, with its path. */
export function argumentsIn({ body }: NativeBlock): (Attribute & { readonly path: readonly string[] })[] {
  return [
    ...[...body.attributes.values()].map((attribute) => ({ ...attribute, path: [attribute.name] })),
    ...blocksIn(body).flatMap((inner) => argumentsIn(inner).map((it) => ({ ...it, path: [inner.type, ...it.path] }))),
  ];
}

/** A path through single blocks, as a reference or `ignore_changes` takes it. */
export const stepsTo = (path: readonly string[]): string => path.join("[0].");

/** As a reference names a top-level block. */
export const nameOf = ({ type, labels }: Block): string =>
  [...(type === "resource" ? [] : [type]), ...labels].join(".");
