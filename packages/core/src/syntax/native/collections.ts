// The bracketed lists: arguments, tuples, objects and `for` expressions.
import type { Label } from "../../labels.js";
import type { Call, Expression, For, ObjectItem } from "../ast.js";
import type { SyntaxFailure } from "../failure.js";
import { expression } from "./expression.js";
import type { Scanner } from "./scanner.js";

export function call(scanner: Scanner, firstName: string, start: number): Call {
  let name = firstName;
  while (scanner.accept("::")) {
    if (!scanner.at("name")) throw scanner.failure("missing-function-name", 'A name is needed after "::".');
    name += `::${scanner.take()}`;
  }
  if (!scanner.at("(")) throw scanner.failure("missing-open-parenthesis", `${name} is a function, and needs "(".`);
  const nameRange = scanner.since(start);
  const outer = scanner.open();
  const args: Expression[] = [];
  let expand = false;
  while (!scanner.at(")")) {
    args.push(expression(scanner));
    if (scanner.at(")") || scanner.accept(",")) continue;
    if (scanner.at("end")) throw unterminated(scanner, "function call", start);
    const separator = scanner.range();
    expand = scanner.accept("...");
    if (!expand) throw scanner.failure("missing-argument-separator", 'A "," or a ")" is needed here.');
    if (!scanner.at(")")) {
      throw scanner.failure("missing-closing-parenthesis", 'Only the last argument may have "...".', separator);
    }
  }
  scanner.close(outer);
  return { kind: "call", name, nameRange, args, expand, range: scanner.since(start) };
}

export function tuple(scanner: Scanner): Expression {
  const start = scanner.start;
  const outer = scanner.open();
  if (scanner.atWord("for")) return loop(scanner, "]", start, outer);
  const items: Expression[] = [];
  while (scanner.token !== "]") {
    items.push(expression(scanner));
    if (scanner.at("]") || scanner.accept(",")) continue;
    if (scanner.token === "end") throw unterminated(scanner, "tuple constructor expression", start);
    throw scanner.failure("missing-item-separator", 'A "," or a "]" is needed before this.');
  }
  scanner.close(outer);
  return { kind: "tuple", items, range: scanner.since(start) };
}

export function object(scanner: Scanner): Expression {
  const start = scanner.start;
  const outer = scanner.open();
  if (scanner.atWord("for")) return loop(scanner, "}", start, outer);
  scanner.seesNewlines = true;
  const items: ObjectItem[] = [];
  const failure = (label: Label, detail: string): SyntaxFailure =>
    scanner.at("end") ? unterminated(scanner, "object constructor expression", start) : scanner.failure(label, detail);
  while (scanner.token !== "}") {
    if (scanner.accept("newline")) continue;
    const key = objectKey(expression(scanner));
    if (!scanner.accept("=") && !scanner.accept(":")) {
      const isCutShort = scanner.token === "newline" || scanner.token === ",";
      const label = isCutShort ? "missing-attribute-value" : "missing-key-value-separator";
      throw failure(label, "Each item of an object is KEY = VALUE.");
    }
    items.push({ key, value: expression(scanner) });
    if (!scanner.accept("newline") && !scanner.accept(",") && !scanner.at("}")) {
      throw failure("missing-attribute-separator", 'A newline, a "," or a "}" is needed before this.');
    }
  }
  scanner.close(outer);
  return { kind: "object", items, range: scanner.since(start) };
}

/** A bare word is a key's own text, even `null` or `true`. */
function objectKey(key: Expression): Expression {
  const isBare = key.kind === "traversal" && key.steps.length === 0;
  const keyword = isBare ? key.root : key.kind === "literal" ? key.keyword : undefined;
  return keyword === undefined ? key : { kind: "literal", value: keyword.normalize(), keyword, range: key.range };
}

function unterminated(scanner: Scanner, what: string, start: number): SyntaxFailure {
  const detail = "The text ends before the bracket that closes this.";
  return scanner.failure(["unterminated-brackets", what], detail, scanner.range(start, start + 1));
}

export type LoopHead = Pick<For, "keyName" | "valueName" | "collection">;

/** `for KEY, VALUE in COLLECTION`, which expressions and templates share. */
export function loopHead(scanner: Scanner, label: Label): LoopHead {
  const failure = (): SyntaxFailure => scanner.failure(label, "A loop starts: for NAME in, or for KEY, VALUE in.");
  const symbol = (): string => {
    if (!scanner.at("name")) throw failure();
    return scanner.take();
  };
  scanner.advance();
  const first = symbol();
  const second = scanner.accept(",") ? symbol() : undefined;
  if (!scanner.atWord("in")) throw failure();
  scanner.advance();
  const collection = expression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function loop(scanner: Scanner, closer: "]" | "}", start: number, outer: boolean): For {
  const label = "invalid-for-expression";
  const { keyName, valueName, collection } = loopHead(scanner, label);
  if (!scanner.accept(":")) throw scanner.failure(label, 'A ":" is needed after the collection.');
  const first = expression(scanner);
  const key = scanner.accept("=>") ? first : undefined;
  const value = key ? expression(scanner) : first;
  const ellipsis = scanner.range();
  const grouped = scanner.accept("...");
  let condition: Expression | undefined;
  if (scanner.atWord("if")) {
    scanner.advance();
    condition = expression(scanner);
  }
  if (!scanner.at(closer)) throw scanner.failure(label, `A "${closer}" is needed here, to end the loop.`);
  if (closer === "}" && !key) throw scanner.failure(label, "A loop in braces gives KEY => VALUE.", value.range);
  if (closer === "]" && (key || grouped)) {
    throw scanner.failure(label, 'Only a loop in braces may use "=>" and "...".', key?.range ?? ellipsis);
  }
  scanner.close(outer);
  return { kind: "for", keyName, valueName, collection, key, value, grouped, condition, range: scanner.since(start) };
}
