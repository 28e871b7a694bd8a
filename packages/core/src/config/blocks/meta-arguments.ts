// The arguments and blocks that several kinds of block share.
import { parseReference } from "../../eval/references.js";
import type { Reference } from "../../eval/scope.js";
import type { Attribute, Block, Body, Expression, Traversal } from "../../syntax/ast.js";
import { mergeBodies, readPartOfBody } from "../../syntax/body.js";
import { type Content, type PartialContent, shapeOf } from "../../syntax/shape.js";
import { asQuotedTraversal, asTraversal } from "../../syntax/static.js";
import { freeTraversals } from "../../syntax/walk.js";
import type { Value } from "../../values/value.js";
import type { Condition, Repeatable } from "../module.js";
import type { Reader } from "./reader.js";

/** An index or a map key that is written out. */
export function literalKey(key: Value): string | number {
  return typeof key === "string" ? key : Number(String(key));
}

export function readTraversal(expression: Expression, reader: Reader): Traversal | undefined {
  const detail = "Only a plain reference may be written here, with no function, operator or computed index.";
  return (
    asTraversal(expression) ??
    asQuotedTraversal(expression) ??
    reader.error("invalid-expression", detail, expression.range)
  );
}

export function readDependsOn({ attributes }: Content, reader: Reader): Reference[] {
  return reader.list(attributes.get("depends_on")).flatMap((item) => {
    const traversal = readTraversal(item, reader);
    if (!traversal) return [];
    const { reference, steps, diagnostic } = parseReference(traversal);
    if (diagnostic) {
      reader.diagnostics.push(diagnostic);
      return [];
    }
    const hasKey = "key" in reference && reference.key !== undefined;
    const hasOutput = reference.kind === "module" && reference.output !== undefined;
    if (steps.length > Number(hasKey) + Number(hasOutput)) {
      reader.error("invalid-depends-on-reference", "Name the whole object, and not an attribute of it.", item.range);
    }
    return [reference];
  });
}

export function readRepetition(
  { range }: Block,
  content: Content,
  enabled: Attribute | undefined,
  reader: Reader,
): Repeatable {
  const count = content.attributes.get("count");
  const each = content.attributes.get("for_each");
  // An override file may add the one to the other, and then count wins.
  const forEach = count && count.range.file !== each?.range.file ? undefined : each;
  const written = [count, enabled, forEach].filter((attribute) => attribute !== undefined);
  if (written.length > 1) {
    const names = written.map(({ name }) => `"${name}"`);
    const list = names.length === 2 ? names.join(" and ") : `${names[0]}, ${names[1]}, and ${names[2]}`;
    const at = written.at(reader.isOpenTofu ? 0 : -1) as Attribute;
    reader.error(["invalid-combination", list], "Only one of these may say which instances exist.", at.nameRange);
  }
  const dependsOn = readDependsOn(content, reader);
  return { range, count: count?.value, forEach: forEach?.value, enabled: enabled?.value, dependsOn };
}

const CONDITION = shapeOf({ required: ["condition", "error_message"] });

export function readConditions(blocks: readonly Block[], type: string, reader: Reader): Condition[] {
  return blocks.flatMap((block) => {
    if (block.type !== type) return [];
    const { attributes } = reader.body(block.body, CONDITION);
    const condition = attributes.get("condition")?.value;
    const errorMessage = attributes.get("error_message")?.value;
    if (condition && freeTraversals(condition).length === 0) {
      reader.error(
        ["invalid-condition-expression", type],
        "A condition that refers to nothing checks nothing.",
        condition.range,
      );
    }
    return condition && errorMessage ? [{ range: block.range, condition, errorMessage }] : [];
  });
}

/** `NAME` or `NAME.ALIAS`. */
export function readProviderReference(expression: Expression, reader: Reader): string | undefined {
  const traversal = asTraversal(expression) ?? asQuotedTraversal(expression);
  const [alias, ...others] = traversal?.steps ?? [];
  if (reader.isOpenTofu && (expression.kind === "access" || others[0]?.kind === "key")) {
    return reader.unsupported("instances of a provider with for_each", expression.range);
  }
  if (!traversal || alias?.kind === "key" || others.length > 0) {
    const detail = "A provider is written as NAME or NAME.ALIAS, and cannot be computed.";
    return reader.error("invalid-provider-configuration-reference", detail, expression.range);
  }
  return alias ? `${traversal.root}.${alias.name}` : traversal.root;
}

/** What is not a meta-argument, with the content of any `_` block, where those names mean nothing special. */
export function ownBody({ blocks, remainder }: PartialContent, reader: Reader): Body {
  const escaping = reader.single(blocks, "_", "duplicate-escaping-block");
  return escaping ? mergeBodies(remainder, escaping.body) : remainder;
}

export function rejectReserved(blocks: readonly Block[], types: readonly string[], kind: string, reader: Reader): void {
  for (const { type, range } of blocks.filter((block) => types.includes(block.type))) {
    reader.error(["reserved-block-type", kind], `A ${type} block cannot be written here.`, range);
  }
}

const NOT_OVERRIDDEN = shapeOf({
  optional: ["depends_on"],
  blocks: { validation: [], precondition: [], postcondition: [] },
});

export function checkOverride(body: Body, reader: Reader): void {
  const { attributes, blocks } = readPartOfBody(body, NOT_OVERRIDDEN, []);
  const [dependency] = reader.list(attributes.get("depends_on"));
  if (dependency) reader.error("unsupported-override", "An override file cannot set depends_on.", dependency.range);
  for (const { type, range } of blocks) {
    reader.error(["cannot-override-conditions", type], `An override file cannot hold a ${type} block.`, range);
  }
}
