import { type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import { MAX_INSTANCES } from "../../limits.js";
import type { Body, Expression } from "../../syntax/ast.js";
import { missingArgument } from "../../syntax/shape.js";
import { ConversionError, convert } from "../../values/convert.js";
import { describeType, isKnown, isNull, typeOf } from "../../values/inspect.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { int } from "../../values/number.js";
import type { AttributeSchema, BlockSchema } from "../../values/schema.js";
import { isSingle } from "../../values/schema.js";
import { Mapping, type Marks, Null, Sequence, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import { evaluate, withBindings } from "../evaluate.js";
import { programOf } from "../program.js";
import type { Scope } from "../scope.js";
import {
  type CompiledArgument,
  type CompiledBlock,
  type CompiledBlockType,
  type CompiledBody,
  compileBody,
} from "./compile.js";
import type { DynamicBlock } from "./dynamic.js";
import { blocksType, blocksValue } from "./implied.js";

/** Evaluates a body to an object of the schema's implied type, with null for whatever is not written. */
export function decodeBody(body: Body, schema: BlockSchema, scope: Scope, diagnostics: Diagnostic[]): Mapping {
  const before = diagnostics.length;
  const decoder = new Decoder(diagnostics);
  const value = decoder.body(compileBody(body, schema), { scope, marks: 0, unknown: false });
  // A provider is only shown a body that could be evaluated.
  if (diagnostics.length === before) for (const objection of decoder.objections) diagnostics.push(objection);
  return value;
}

/** What the `dynamic` blocks around a body add to it. */
interface Context {
  readonly scope: Scope;
  /** From their `for_each`, for every argument written. */
  readonly marks: Marks;
  /** Some `for_each` is unknown, and so is every argument written. */
  readonly unknown: boolean;
}

/** The blocks of one type, as far as they are decoded. */
interface Blocks {
  readonly sources: CompiledBlock[];
  readonly objects: Mapping[];
  readonly labels: string[];
  /** Their number is not known, or a mistake hides it. */
  open: boolean;
}

const ITERATOR_KEYS = ["key", "value"];

class Decoder {
  /** What the provider would say. */
  readonly objections: Diagnostic[] = [];
  #generated = 0;

  constructor(private readonly diagnostics: Diagnostic[]) {}

  body(body: CompiledBody, context: Context): Mapping {
    for (const diagnostic of body.diagnostics) this.diagnostics.push(diagnostic);
    const values = body.empty.values.slice();
    for (const argument of body.arguments) values[argument.position] = this.argument(argument, context);
    for (const type of body.blockTypes) values[type.position] = this.blocks(type, body.range, context);
    return new Mapping("object", body.empty.keys, values, "dynamic");
  }

  private argument(argument: CompiledArgument, { scope, marks, unknown }: Context): Value {
    const { attribute, schema, constraint } = argument;
    if (unknown) return mark(new Unknown(schema.type), marks);
    const { name, value: expression } = attribute;
    argument.program ??= programOf(expression);
    const written = argument.program.evaluate(scope, this.diagnostics);
    const value = convert(written, constraint);
    if (value instanceof ConversionError) {
      const detail = `The value of "${name}" does not fit: ${value.message}.`;
      this.reject("incorrect-attribute-value-type", detail, expression, written);
      return new Unknown(schema.type);
    }
    this.checkUse(name, schema, value, attribute.range);
    return mark(value, marks);
  }

  /** Providers make these two checks, and the labels are those that most of them give. */
  private checkUse(name: string, schema: AttributeSchema, value: Value, range: SourceRange): void {
    if (schema.required) {
      if (isNull(value)) this.objections.push(missingArgument(name, range));
    } else if (schema.computed && !schema.optional && !isNull(value)) {
      const detail = `The provider sets "${name}"; it cannot be configured.`;
      this.objections.push(diagnose("value-for-unconfigurable-attribute", detail, range));
    }
  }

  private blocks(type: CompiledBlockType, parent: SourceRange, context: Context): Value {
    const { name, schema, attribute } = type;
    const blocks: Blocks = { sources: [], objects: [], labels: [], open: false };
    for (const block of type.blocks) {
      if (block.dynamic) this.expand(block, block.dynamic, blocks, context);
      else this.add(block, block.label, blocks, context);
    }
    if (attribute) {
      // Terraform sees only the blocks that were made: none leave the attribute unset, and an unknown number is one.
      const value = blocks.objects.length > 0 ? blocksValue(schema, blocks.objects, []) : new Null(attribute.type);
      if (!blocks.open) this.checkUse(name, attribute, value, blocks.sources[0]?.range ?? parent);
      return value;
    }
    const single = isSingle(schema.nesting);
    if (blocks.open && !single) return new Unknown(blocksType(schema));
    this.checkCount(type, single, blocks, parent);
    return blocksValue(schema, blocks.objects, blocks.labels);
  }

  private checkCount({ name, schema }: CompiledBlockType, single: boolean, blocks: Blocks, parent: SourceRange): void {
    const { minItems = 0, maxItems } = schema;
    const most = single ? 1 : maxItems;
    const extra = most ? blocks.sources[most] : undefined;
    if (extra) {
      const label: Label = single ? ["duplicate-block", name] : ["too-many-blocks", name];
      const { range } = single ? extra : extra.body;
      this.fail(label, `There are ${blocks.sources.length} "${name}" blocks, and room for ${most}.`, range);
    } else if (blocks.sources.length < minItems && !blocks.open) {
      const label: Label = single ? ["missing-block", name] : ["insufficient-blocks", name];
      this.fail(label, `There are ${blocks.sources.length} "${name}" blocks, of ${minItems} needed.`, parent);
    }
    if (schema.nesting === "map") this.checkLabels(name, blocks);
  }

  private checkLabels(name: string, { labels, sources }: Blocks): void {
    const seen = new Set<string>();
    const repeat = sources[labels.findIndex((label) => seen.size === seen.add(label).size)];
    if (repeat) this.fail(["duplicate-block", name], `An earlier "${name}" block has this label.`, repeat.range);
  }

  private add(block: CompiledBlock, label: string | undefined, blocks: Blocks, context: Context): void {
    blocks.sources.push(block);
    blocks.objects.push(this.body(block.body, context));
    if (label !== undefined) blocks.labels.push(label);
    if (context.unknown) blocks.open = true;
  }

  private expand(block: CompiledBlock, dynamic: DynamicBlock, blocks: Blocks, outer: Context): void {
    const before = this.diagnostics.length;
    const collection = evaluate(dynamic.forEach, outer.scope, this.diagnostics);
    const marks = outer.marks | marksOf(collection);
    const unknown = outer.unknown || !isKnown(collection);
    for (const iteration of this.iterations(collection, dynamic.forEach)) {
      // One mistake is enough: the next element would mostly repeat it.
      if (this.diagnostics.length > before || this.#generated > MAX_INSTANCES) break;
      if (++this.#generated > MAX_INSTANCES) {
        this.fail("too-many-dynamic-blocks", `tfsim makes at most ${MAX_INSTANCES} blocks in one body.`, block.range);
        break;
      }
      const iterator = new Mapping("object", ITERATOR_KEYS, iteration, "dynamic");
      const scope = withBindings(outer.scope, new Map([[dynamic.iterator, iterator]]));
      const label = dynamic.label && !unknown ? this.label(dynamic.label, scope) : undefined;
      this.add(block, label, blocks, { scope, marks, unknown });
    }
    if (this.diagnostics.length > before) blocks.open = true;
  }

  /** The key and the value of each element. An unknown collection has one, so that its content is still checked. */
  private iterations(collection: Value, forEach: Expression): readonly (readonly [Value, Value])[] {
    const bare = unmark(collection);
    if (bare instanceof Mapping) return bare.entries();
    if (bare instanceof Sequence)
      return bare.items.map((item, index) => [bare.kind === "set" ? item : int(index), item]);
    const type = typeOf(bare);
    if (bare instanceof Unknown && (type === "dynamic" || typeof type !== "string")) return [[UNKNOWN, UNKNOWN]];
    const detail = `for_each needs a collection, not ${isNull(bare) ? "null" : `a ${describeType(type)}`}.`;
    this.reject("invalid-dynamic-for-each-value", detail, forEach, collection);
    return [];
  }

  private label(expression: Expression, scope: Scope): string | undefined {
    const before = this.diagnostics.length;
    const value = evaluate(expression, scope, this.diagnostics);
    const label = convert(value, "string");
    if (typeof label === "string") return label;
    if (this.diagnostics.length === before) {
      this.reject(
        "invalid-dynamic-block-label",
        "A label is a string that is known, and not sensitive.",
        expression,
        value,
      );
    }
    return undefined;
  }

  private fail(label: Label, detail: string, range: SourceRange): void {
    this.diagnostics.push(diagnose(label, detail, range));
  }

  private reject(label: Label, detail: string, { range }: Expression, value: Value): void {
    this.diagnostics.push(diagnose(label, detail, range, [{ range, value }]));
  }
}
