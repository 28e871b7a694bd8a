import { parseNumber } from "../../values/number.js";
import type { BinaryOperator, Expression, Literal, StaticStep, Step } from "../ast.js";
import { KEYWORDS } from "../keywords.js";
import { call, object, tuple } from "./collections.js";
import type { Scanner } from "./scanner.js";
import { template } from "./template.js";

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]].flatMap((operators, level) =>
    operators.map((operator) => [operator, level + 1] as const),
  ),
);

export function expression(scanner: Scanner): Expression {
  const start = scanner.start;
  scanner.descend();
  let result = operation(scanner, 0);
  if (scanner.token === "?") {
    scanner.advance();
    const whenTrue = expression(scanner);
    if (!scanner.accept(":")) {
      throw scanner.failure("missing-false-expression-in-conditional", "The form is CONDITION ? VALUE : OTHER.");
    }
    const whenFalse = expression(scanner);
    result = { kind: "conditional", condition: result, whenTrue, whenFalse, range: scanner.since(start) };
  }
  scanner.depth--;
  return result;
}

/** Takes the operators that bind more tightly than `floor`. */
function operation(scanner: Scanner, floor: number): Expression {
  const { start, peak } = scanner;
  scanner.peak = scanner.depth;
  let left = operand(scanner);
  for (let level = PRECEDENCE.get(scanner.token); level && level > floor; level = PRECEDENCE.get(scanner.token)) {
    const operator = scanner.token as BinaryOperator;
    // Each operator puts all that came before it one level deeper, for whatever walks the tree.
    scanner.reach(scanner.peak + 1);
    scanner.advance();
    scanner.descend();
    const right = operation(scanner, level);
    scanner.depth--;
    left = { kind: "binary", operator, left, right, range: scanner.since(start) };
  }
  if (peak > scanner.peak) scanner.peak = peak;
  return left;
}

function operand(scanner: Scanner): Expression {
  const { start, token } = scanner;
  if (token === "-" || token === "!") {
    scanner.descend();
    scanner.advance();
    const inner = operand(scanner);
    scanner.depth--;
    return { kind: "unary", operator: token, operand: inner, range: scanner.since(start) };
  }
  let source = term(scanner);
  if (scanner.token !== "." && scanner.token !== "[") return source;
  const steps = stepsAfter(scanner);
  if (source.kind === "traversal") {
    const firstDynamic = steps.findIndex(isDynamic);
    const fixed = steps.splice(0, firstDynamic < 0 ? steps.length : firstDynamic) as StaticStep[];
    const { range, root } = source;
    const end = fixed.at(-1)?.range.end ?? range.end;
    source = { kind: "traversal", root, steps: fixed, range: { file: range.file, start: range.start, end } };
  }
  return steps.length === 0 ? source : { kind: "access", source, steps, range: scanner.since(start) };
}

const isDynamic = ({ kind }: Step): boolean => kind === "index" || kind === "splat";

function term(scanner: Scanner): Expression {
  const start = scanner.start;
  switch (scanner.token) {
    case "name": {
      const range = scanner.range();
      const name = scanner.take();
      if (scanner.at("(") || scanner.at("::")) return call(scanner, name, start);
      const value = KEYWORDS.get(name);
      return value === undefined
        ? { kind: "traversal", root: name, steps: [], range }
        : { kind: "literal", value, keyword: name, range };
    }
    case '"':
    case "heredoc":
      return template(scanner, scanner.token === '"' ? "quoted" : "heredoc");
    case "number":
      return number(scanner);
    case "[":
      return tuple(scanner);
    case "{":
      return object(scanner);
    case "(": {
      const outer = scanner.open();
      const inner = expression(scanner);
      if (!scanner.at(")")) throw scanner.failure("unbalanced-parentheses", 'A ")" is needed here.');
      scanner.close(outer);
      return { kind: "group", inner, range: scanner.since(start) };
    }
    case "end":
      throw scanner.failure("missing-expression", "The text ends where a value is needed.");
    default: {
      const hint = scanner.at("<") ? " A heredoc starts with <<NAME, and nothing may follow, not even a space." : "";
      throw scanner.failure("invalid-expression", `A value is needed here.${hint}`);
    }
  }
}

function number(scanner: Scanner): Literal {
  const range = scanner.range();
  const value = parseNumber(scanner.lexeme());
  if (value === undefined) throw scanner.failure("invalid-number-literal", "This is no number. Text needs quotes.");
  scanner.advance();
  return { kind: "literal", value, range };
}

function stepsAfter(scanner: Scanner): Step[] {
  const steps: Step[] = [];
  while (scanner.token === "." || scanner.token === "[") {
    const start = scanner.start;
    if (scanner.token === "[") {
      steps.push(bracketStep(scanner));
      continue;
    }
    scanner.advance();
    steps.push(scanner.at("*") ? attributeSplat(scanner, start) : dotStep(scanner, start));
  }
  return steps;
}

function dotStep(scanner: Scanner, start: number): StaticStep {
  if (scanner.token === "name") return { kind: "attribute", name: scanner.take(), range: scanner.since(start) };
  if (scanner.token !== "number") throw scanner.failure("invalid-attribute-name", "A name is needed after the dot.");
  if (scanner.lexeme().includes(".")) {
    throw scanner.failure("invalid-legacy-index-syntax", "Write one index after another in brackets, as in [0][1].");
  }
  return { kind: "key", key: number(scanner).value, range: scanner.since(start) };
}

/** `.*` takes only the dotted steps after it. */
function attributeSplat(scanner: Scanner, start: number): Step {
  scanner.advance();
  const each: Step[] = [];
  for (let dot = scanner.start; scanner.accept("."); dot = scanner.start) {
    if (scanner.token === "*") {
      throw scanner.failure("nested-splat-expression-not-allowed", "Write [*] for a splat within a splat.");
    }
    each.push(dotStep(scanner, dot));
  }
  return { kind: "splat", each, range: scanner.since(start) };
}

function bracketStep(scanner: Scanner): Step {
  const { start, seesNewlines } = scanner;
  scanner.advance();
  if (scanner.accept("*")) {
    if (!scanner.accept("]")) throw scanner.failure("missing-close-bracket-on-splat-index", "A splat is written [*].");
    scanner.descend();
    const each = stepsAfter(scanner);
    scanner.depth--;
    return { kind: "splat", each, range: scanner.since(start) };
  }
  scanner.seesNewlines = false;
  scanner.accept("newline");
  const key = expression(scanner);
  if (!scanner.at("]")) throw scanner.failure("missing-close-bracket-on-index", 'A "]" is needed here.');
  scanner.close(seesNewlines);
  const range = scanner.since(start);
  return key.kind === "literal" ? { kind: "key", key: key.value, range } : { kind: "index", key, range };
}
