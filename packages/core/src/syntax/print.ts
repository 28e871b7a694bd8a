// Native syntax that parses to the same tree. Comments and layout are not kept, and parentheses come from groups alone.
import { textOf } from "../diagnostics.js";
import { Num } from "../values/number.js";
import type { Value } from "../values/value.js";
import type { Expression, For, NativeBody, Step } from "./ast.js";

/** Throws for a block whose body is not native, since only a shape could tell what that holds. */
export function printBody({ attributes, blocks }: NativeBody, indent = ""): string {
  const lines = Array.from(attributes.values(), ({ name, value }) => `${name} = ${printExpression(value)}`);
  for (const { type, labels, body } of blocks) {
    if (body.kind !== "native") throw new TypeError(`The body of the ${type} block is not in native syntax`);
    lines.push(`${[type, ...labels.map(printScalar)].join(" ")} {\n${printBody(body, `${indent}  `)}${indent}}`);
  }
  return lines.map((line) => `${indent}${line}\n`).join("");
}

/** Always one line. */
export function printExpression(expression: Expression): string {
  switch (expression.kind) {
    case "literal":
      return expression.keyword ?? printScalar(expression.value);
    case "traversal":
      return expression.root + printSteps(expression.steps);
    case "access": {
      const { source, steps } = expression;
      // Without the space, `1` and `.e2` would be one number.
      const gap = source.kind === "literal" && source.value instanceof Num ? " " : "";
      return printExpression(source) + gap + printSteps(steps);
    }
    case "template":
    case "join": {
      const text = templateText(expression);
      const isLone = expression.kind === "template" && expression.parts.length === 1 && text.startsWith("${");
      // A lone interpolation gives a string only if something else is written, so a space is written and stripped.
      return isLone ? `" \${~${text.slice(2)}"` : `"${text}"`;
    }
    case "group":
      return `(${printExpression(expression.inner)})`;
    case "call":
      return `${expression.name}(${printList(expression.args)}${expression.expand ? "..." : ""})`;
    case "unary":
      return expression.operator + printExpression(expression.operand);
    case "binary":
      return `${printExpression(expression.left)} ${expression.operator} ${printExpression(expression.right)}`;
    case "conditional": {
      const { condition, whenTrue, whenFalse } = expression;
      return `${printExpression(condition)} ? ${printExpression(whenTrue)} : ${printExpression(whenFalse)}`;
    }
    case "tuple":
      return `[${printList(expression.items)}]`;
    case "object": {
      const items = expression.items.map(({ key, value }) => `${printExpression(key)} = ${printExpression(value)}`);
      return items.length === 0 ? "{}" : `{ ${items.join(", ")} }`;
    }
    case "for": {
      const { key, value, grouped, condition } = expression;
      const result = printExpression(value) + (grouped ? "..." : "");
      const tail = condition ? `${result} if ${printExpression(condition)}` : result;
      const head = loopHead(expression);
      return key ? `{ ${head} : ${printExpression(key)} => ${tail} }` : `[${head} : ${tail}]`;
    }
    case "invalid":
      return textOf(expression.range);
  }
}

const printList = (expressions: readonly Expression[]): string => expressions.map(printExpression).join(", ");

function loopHead({ keyName, valueName, collection }: For): string {
  return `for ${keyName === undefined ? "" : `${keyName}, `}${valueName} in ${printExpression(collection)}`;
}

function printSteps(steps: readonly Step[]): string {
  return steps.map((step, index) => printStep(step, index === steps.length - 1)).join("");
}

function printStep(step: Step, isLast: boolean): string {
  switch (step.kind) {
    case "attribute":
      return `.${step.name}`;
    case "key":
      return `[${printScalar(step.key)}]`;
    case "index":
      return `[${printExpression(step.key)}]`;
    case "splat": {
      if (isLast) return `[*]${printSteps(step.each)}`;
      // Only the dotted form of a splat can be followed by steps that apply to the whole result.
      const dotted = step.each.map((inner) => (inner.kind === "key" ? `.${inner.key} ` : printStep(inner, false)));
      return `.*${dotted.join("")}`;
    }
  }
}

function printScalar(value: Value): string {
  if (typeof value === "string") return `"${escaped(value)}"`;
  return typeof value === "boolean" || value instanceof Num ? String(value) : "null";
}

function templateText(expression: Expression): string {
  return (expression.kind === "template" ? expression.parts : [expression]).map(templatePart).join("");
}

function isText(expression: Expression): boolean {
  return expression.kind === "literal" && typeof expression.value === "string";
}

function templatePart(part: Expression): string {
  // A final `$` or `%` would escape the sequence that comes next.
  if (isText(part)) return printExpression(part).slice(1, -1).replace(/[$%]$/, codeEscape);
  if (part.kind === "join") return `%{ ${loopHead(part.loop)} }${templateText(part.loop.value)}%{ endfor }`;
  if (part.kind === "conditional" && isSection(part.whenTrue) && isSection(part.whenFalse)) {
    const otherwise = templateText(part.whenFalse);
    const rest = `${templateText(part.whenTrue)}${otherwise && `%{ else }${otherwise}`}`;
    return `%{ if ${printExpression(part.condition)} }${rest}%{ endif }`;
  }
  return `\${${printExpression(part.kind === "group" && part.inner.kind === "literal" ? part.inner : part)}}`;
}

const isSection = (expression: Expression): boolean => expression.kind === "template" || isText(expression);

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function codeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function escaped(text: string): string {
  return text
    .replace(/["\\\p{Cc}]/gu, (character) => ESCAPES[character] ?? codeEscape(character))
    .replace(/[$%]\{/g, (opening) => opening[0] + opening);
}
