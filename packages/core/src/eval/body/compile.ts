// All the work of decoding that does not depend on values, done once for each body and schema.

import { cached } from "../../cached.js";
import { type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import type { Attribute, Block, Body } from "../../syntax/ast.js";
import { generatedType, readBody } from "../../syntax/body.js";
import { missingArgument } from "../../syntax/shape.js";
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from "../../values/schema.js";
import type { Type } from "../../values/type.js";
import type { Mapping } from "../../values/value.js";
import type { Program } from "../program.js";
import { type DynamicBlock, readDynamicBlock } from "./dynamic.js";
import { emptyObject } from "./implied.js";
import { constraintOf, layoutOf } from "./layout.js";

export interface CompiledArgument {
  /** Among the keys of the decoded object. */
  readonly position: number;
  readonly attribute: Attribute;
  readonly schema: AttributeSchema;
  readonly constraint: Type;
  /** Made when the argument is first evaluated. */
  program: Program | undefined;
}

/** A written block, or the template of a `dynamic` one. */
export interface CompiledBlock {
  readonly range: SourceRange;
  readonly body: CompiledBody;
  readonly label: string | undefined;
  readonly dynamic: DynamicBlock | undefined;
}

export interface CompiledBlockType {
  readonly name: string;
  readonly position: number;
  readonly schema: NestedBlockSchema;
  /** The attribute that these blocks are another way of writing. */
  readonly attribute: AttributeSchema | undefined;
  readonly blocks: readonly CompiledBlock[];
}

export interface CompiledBody {
  readonly range: SourceRange;
  readonly empty: Mapping;
  readonly arguments: readonly CompiledArgument[];
  /** Only those that are written, or that must be. */
  readonly blockTypes: readonly CompiledBlockType[];
  /** What is wrong with this body itself, whatever its values are. */
  readonly diagnostics: readonly Diagnostic[];
}

const compilerFor = cached((schema: BlockSchema) => cached((body: Body) => compile(body, schema)));

export function compileBody(body: Body, schema: BlockSchema): CompiledBody {
  return compilerFor(schema)(body);
}

function compile(body: Body, schema: BlockSchema): CompiledBody {
  const diagnostics: Diagnostic[] = [];
  const layout = layoutOf(schema);
  const empty = emptyObject(schema);
  const content = readBody(body, layout.shape, diagnostics);

  const compiledArguments = Array.from(content.attributes.values(), (attribute): CompiledArgument => {
    const attributeSchema = schema.attributes.get(attribute.name) as AttributeSchema;
    const position = empty.keys.indexOf(attribute.name);
    return {
      position,
      attribute,
      schema: attributeSchema,
      constraint: constraintOf(attributeSchema),
      program: undefined,
    };
  });

  for (const block of content.blocks) {
    const type = generatedType(block);
    if (layout.blocks.has(type)) continue;
    const detail = `There are no "${type}" blocks here for a dynamic block to make.`;
    diagnostics.push(diagnose("unsupported-block-type", detail, block.range));
  }

  const blockTypes: CompiledBlockType[] = [];
  for (const [name, nested] of layout.blocks) {
    const written = content.blocks.filter((block) => generatedType(block) === name);
    const attribute = schema.attributes.get(name);
    const argument = content.attributes.get(name);
    if (argument && written[0]) {
      const detail = `"${name}" is written both as an argument and as blocks. Keep one of the two.`;
      diagnostics.push(diagnose("unsupported-block-type", detail, written[0].range));
    } else if (written.length > 0 || nested.minItems) {
      const blocks = written.flatMap((block) => compileBlock(block, nested, diagnostics) ?? []);
      blockTypes.push({ name, position: empty.keys.indexOf(name), schema: nested, attribute, blocks });
    } else if (attribute?.required && !argument) {
      diagnostics.push(missingArgument(name, body.range));
    }
  }
  return { range: body.range, empty, arguments: compiledArguments, blockTypes, diagnostics };
}

function compileBlock(block: Block, nested: NestedBlockSchema, diagnostics: Diagnostic[]): CompiledBlock | undefined {
  const { type, range, body, labels } = block;
  if (type !== "dynamic") return { range, body: compile(body, nested.block), label: labels[0], dynamic: undefined };
  const dynamic = readDynamicBlock(block, nested.nesting === "map", diagnostics);
  return dynamic && { range, body: compile(dynamic.content, nested.block), label: undefined, dynamic };
}
