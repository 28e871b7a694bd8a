import { type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import type { Block, Body, Expression } from "../../syntax/ast.js";
import { generatedType, readBody, shapeOf } from "../../syntax/body.js";
import { asList, asTraversal } from "../../syntax/static.js";

export interface DynamicBlock {
  readonly forEach: Expression;
  readonly iterator: string;
  readonly label: Expression | undefined;
  readonly content: Body;
}

const UNLABELLED = shapeOf({ required: ["for_each"], optional: ["iterator"], blocks: { content: [] } });
const LABELLED = shapeOf({ required: ["for_each", "labels"], optional: ["iterator"], blocks: { content: [] } });

/** Reads a `dynamic` block as it is written. Gives nothing after a mistake. */
export function readDynamicBlock(block: Block, labelled: boolean, diagnostics: Diagnostic[]): DynamicBlock | undefined {
  const fail = (label: Label, detail: string, range: SourceRange): undefined => {
    diagnostics.push(diagnose(label, detail, range));
    return undefined;
  };
  const before = diagnostics.length;
  const { attributes, blocks } = readBody(block.body, labelled ? LABELLED : UNLABELLED, diagnostics);
  const forEach = attributes.get("for_each")?.value;
  if (!forEach || diagnostics.length > before) return undefined;

  let iterator = generatedType(block);
  const written = attributes.get("iterator")?.value;
  if (written) {
    const traversal = asTraversal(written);
    const detail = "An iterator is one name, without quotes.";
    if (!traversal) return fail("invalid-expression", detail, written.range);
    if (traversal.steps.length > 0) return fail("invalid-dynamic-iterator-name", detail, written.range);
    iterator = traversal.root;
  }

  const labels = attributes.get("labels")?.value;
  const items = labels && asList(labels);
  if (labels && items?.length !== 1) {
    const detail = "This type of block has one label, written as labels = [LABEL].";
    if (!items) return fail("invalid-expression", detail, labels.range);
    const label = items.length > 1 ? "extraneous-dynamic-block-label" : "insufficient-dynamic-block-labels";
    return fail(label, detail, labels.range);
  }

  const [content, extra] = blocks;
  const detail = "A dynamic block has one content block, which is the body of each block that it makes.";
  if (!content) return fail("missing-dynamic-content-block", detail, block.body.range);
  if (extra) return fail("extraneous-dynamic-content-block", detail, extra.range);
  return { forEach, iterator, label: items?.[0], content: content.body };
}
