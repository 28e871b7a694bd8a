import type { Diagnostic, SourceRange } from "../diagnostics.js";
import type { Value } from "../values/value.js";
import type { JsonNode } from "./json/node.js";

interface Ranged {
  readonly range: SourceRange;
}

/** `.name` */
export interface AttributeStep extends Ranged {
  readonly kind: "attribute";
  readonly name: string;
}

/** `[0]`, `["name"]` or `.0`: an index written as a literal. */
export interface KeyStep extends Ranged {
  readonly kind: "key";
  readonly key: Value;
}

/** `[expression]` */
export interface IndexStep extends Ranged {
  readonly kind: "index";
  readonly key: Expression;
}

/** `[*]` or `.*`, with the steps taken from each element. Steps after this one apply to the whole result. */
export interface SplatStep extends Ranged {
  readonly kind: "splat";
  readonly each: readonly Step[];
}

export type StaticStep = AttributeStep | KeyStep;
export type Step = StaticStep | IndexStep | SplatStep;

export interface Literal extends Ranged {
  readonly kind: "literal";
  readonly value: Value;
  /** The bare word that was written: `true`, `false`, `null`, or a name as an object's key. */
  readonly keyword?: string;
}

/** A name and the static steps straight after it. */
export interface Traversal extends Ranged {
  readonly kind: "traversal";
  readonly root: string;
  readonly steps: readonly StaticStep[];
}

/** Steps from any other value: `a.b[i].c` is the traversal `a.b` and two steps. */
export interface Access extends Ranged {
  readonly kind: "access";
  readonly source: Expression;
  readonly steps: readonly Step[];
}

/** Always gives a string. `%{ if }` is a conditional between two templates or string literals. */
export interface Template extends Ranged {
  readonly kind: "template";
  readonly parts: readonly Expression[];
}

/** `%{ for }`: the strings that a loop gives, joined. */
export interface Join extends Ranged {
  readonly kind: "join";
  readonly loop: For;
}

/** Has the value of `inner`, unconverted: `(inner)`, `"${inner}"`, or a JSON string taken as a template. */
export interface Group extends Ranged {
  readonly kind: "group";
  readonly inner: Expression;
  /** A JSON string's own text, which some contexts take as it is or as an expression. */
  readonly json?: string;
}

export interface Call extends Ranged {
  readonly kind: "call";
  /** With any namespace: `provider::aws::arn_parse`. */
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly args: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expand: boolean;
}

export interface Unary extends Ranged {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Ranged {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Ranged {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Tuple extends Ranged {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectItem {
  /** A bare name is a literal. So a traversal here, as in `{ a.b = 1 }`, is ambiguous and cannot be evaluated. */
  readonly key: Expression;
  readonly value: Expression;
}

export interface ObjectConstructor extends Ranged {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

export interface For extends Ranged {
  readonly kind: "for";
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  /** Written when the loop builds an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  /** The value is followed by `...`. */
  readonly grouped: boolean;
  readonly condition: Expression | undefined;
}

/** What did not parse. Evaluating it adds the diagnostic: in JSON, a bad template is an error only once it is used. */
export interface Invalid extends Ranged {
  readonly kind: "invalid";
  readonly diagnostic: Diagnostic;
}

/** The same nodes serve native and JSON syntax. */
export type Expression =
  | Literal
  | Traversal
  | Access
  | Template
  | Join
  | Group
  | Call
  | Unary
  | Binary
  | Conditional
  | Tuple
  | ObjectConstructor
  | For
  | Invalid;

export interface Attribute extends Ranged {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly value: Expression;
}

export interface Block {
  readonly type: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** The header: the type and the labels. */
  readonly range: SourceRange;
}

/** A body's range is where something missing from it is reported: its opening brace, or the start of the file. */
export interface NativeBody extends Ranged {
  readonly kind: "native";
  /** In the order written. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}

/** Only a shape can tell which of its properties are arguments and which are blocks. */
export interface JsonBody extends Ranged {
  readonly kind: "json";
  readonly node: JsonNode;
}

/** A body with one from an override file laid over it. */
export interface MergedBody extends Ranged {
  readonly kind: "merged";
  readonly base: Body;
  readonly override: Body;
}

export type Body = NativeBody | JsonBody | MergedBody;
