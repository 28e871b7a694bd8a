import { type Diagnostic, diagnose, type SourceRange } from "../../diagnostics.js";
import { evaluateConstant } from "../../eval/constant.js";
import type { Dialect } from "../../eval/scope.js";
import type { FileSystem } from "../../files/file-system.js";
import type { Label } from "../../labels.js";
import type { Attribute, Block, Body, Expression } from "../../syntax/ast.js";
import { mergeBodies, readBody } from "../../syntax/body.js";
import { isIdentifier } from "../../syntax/identifier.js";
import type { Content, Shape } from "../../syntax/shape.js";
import { asList, withoutTemplates } from "../../syntax/static.js";
import { isNull } from "../../values/inspect.js";
import type { PrimitiveType } from "../../values/type.js";
import type { Value } from "../../values/value.js";
import { converted } from "../converted.js";

/** A top-level block, with what override files say about it. */
export interface Declaration extends Block {
  readonly overrides: readonly Body[];
}

export function mergedBody({ body, overrides }: Declaration): Body {
  return overrides.reduce<Body>(mergeBodies, body);
}

/** What every kind of block is read with. Whatever gives nothing for bad input has reported it. */
export class Reader {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    readonly files: FileSystem,
    readonly dialect: Dialect,
    readonly eachValueOnDestroy: boolean,
    readonly workspace?: string,
  ) {}

  get isOpenTofu(): boolean {
    return this.dialect === "opentofu";
  }

  label(terraform: Label, opentofu: Label): Label {
    return this.isOpenTofu ? opentofu : terraform;
  }

  error(label: Label, detail: string, range: SourceRange): undefined {
    this.diagnostics.push(diagnose(label, detail, range));
  }

  /** Valid configuration that tfsim cannot simulate. */
  unsupported(construct: string, range: SourceRange): undefined {
    return this.error("not-supported", `tfsim cannot simulate ${construct}.`, range);
  }

  body(body: Body, shape: Shape): Content {
    return readBody(body, shape, this.diagnostics);
  }

  checkName(name: string, label: Label, range: SourceRange): void {
    if (isIdentifier(name)) return;
    const rule = "letters, digits, underscores and dashes, and does not start with a digit or a dash";
    this.error(label, `${JSON.stringify(name)} is no name: a name has only ${rule}.`, range);
  }

  /** The first block of a type that may be written once. */
  single(blocks: readonly Block[], type: string, label: Label = ["duplicate-block", type]): Block | undefined {
    const [first, ...others] = blocks.filter((block) => block.type === type);
    for (const { range } of others) this.error(label, `Only one ${type} block may be written here.`, range);
    return first;
  }

  constant(expression: Expression): Value | undefined {
    const errors = this.diagnostics.length;
    const value = evaluateConstant(withoutTemplates(expression), this.diagnostics);
    return this.diagnostics.length > errors ? undefined : value;
  }

  string(attribute: Attribute | undefined): string | undefined {
    return this.#primitive(attribute, "string") as string | undefined;
  }

  bool(attribute: Attribute | undefined): boolean | undefined {
    return this.#primitive(attribute, "bool") as boolean | undefined;
  }

  /** The items of a list that must be written out. */
  list(attribute: Attribute | undefined): readonly Expression[] {
    if (!attribute) return [];
    const { name, value } = attribute;
    return asList(value) ?? this.error("invalid-expression", `${name} must be written as [ … ].`, value.range) ?? [];
  }

  #primitive(attribute: Attribute | undefined, type: PrimitiveType): Value | undefined {
    if (!attribute) return undefined;
    const refuse = (): undefined =>
      this.error("unsuitable-value-type", `${attribute.name} must be a ${type}, written out.`, attribute.value.range);
    const value = this.constant(attribute.value);
    if (value === undefined) return this.isOpenTofu ? undefined : refuse();
    return isNull(value) ? refuse() : converted(value, type, refuse);
  }
}
