import type { Call, Expression, For, Step } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { Num } from "@tfsim/core/values/number.js";
import {
  attributeOf,
  collectionOf,
  decodedFrom,
  elementsOf,
  type Flow,
  hint,
  leavesOf,
  NOTHING,
  splatted,
  structureOf,
  union,
} from "./flow.js";
import type { Hint } from "./usage.js";

/** What each name that a traversal may start with stands for. */
export type Names = (root: string) => Flow;

export const withName =
  (names: Names, name: string | undefined, flow: Flow): Names =>
  (root) =>
    root === name ? flow : names(root);

const words = (text: string): string[] => text.split(" ");

/** Functions whose result is made of their arguments as they are. */
const PASSING = new Set(
  words(
    "try coalesce coalescelist concat merge tolist toset tomap distinct compact reverse slice sort sensitive " +
      "nonsensitive ephemeralasnull setunion setintersection setsubtract",
  ),
);

/** What functions take: a hint for each argument, the last one for all that follow. */
const ARGUMENTS = new Map<string, readonly (Hint | undefined)[]>(
  (
    [
      ["coalescelist concat tolist toset distinct compact reverse sort setunion setintersection sum one", ["list"]],
      ["setsubtract setproduct flatten zipmap alltrue anytrue", ["list"]],
      ["element slice chunklist", ["list", "number"]],
      ["contains index", ["list", undefined]],
      ["join", ["string", "list"]],
      ["merge keys values tomap", ["map"]],
      ["lookup", ["map", undefined]],
      ["tonumber min max abs ceil floor range pow", ["number"]],
      ["tobool", ["bool"]],
      ["lower upper title trimspace chomp trim trimprefix trimsuffix replace split regex regexall", ["string"]],
      [
        "startswith endswith strcontains basename dirname base64encode base64decode md5 sha1 sha256 tostring",
        ["string"],
      ],
      ["substr cidrsubnet cidrsubnets cidrhost", ["string", "number"]],
    ] as const
  ).flatMap(([names, hints]) => words(names).map((name) => [name, hints] as const)),
);

function literalText(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "group") return literalText(expression.inner);
  return expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;
}

function followCall({ name, args: written, expand }: Call, names: Names): Flow {
  const args = written.map((arg, at) => {
    const flow = follow(arg, names);
    return expand && at === written.length - 1 ? elementsOf(flow) : flow;
  });
  const hints = ARGUMENTS.get(name) ?? [];
  args.forEach((flow, at) => {
    const kind = hints[Math.min(at, hints.length - 1)];
    if (kind) hint(flow, kind);
  });
  const [first = NOTHING, second = NOTHING, third = NOTHING] = args;
  if (PASSING.has(name)) return union(args);
  if (name === "one" || name === "element") return elementsOf(first);
  if (name === "values") return collectionOf(elementsOf(first));
  if (name === "zipmap") return collectionOf(elementsOf(second));
  if (name === "flatten") return collectionOf(leavesOf(elementsOf(first)));
  if (name === "chunklist") return collectionOf(first);
  if (name === "setproduct") return collectionOf(union(args));
  if (name === "jsondecode" || name === "yamldecode") return decodedFrom(first);
  if (name !== "lookup") return NOTHING;
  const key = literalText(written[1]);
  return union([key === undefined ? elementsOf(first) : attributeOf(first, key), third]);
}

function followSteps(start: Flow, steps: readonly Step[], names: Names): Flow {
  return steps.reduce((flow: Flow, step) => {
    if (step.kind === "attribute") return attributeOf(flow, step.name);
    if (step.kind === "splat") return collectionOf(followSteps(splatted(flow), step.each, names));
    if (step.kind === "index") {
      follow(step.key, names);
      return elementsOf(flow);
    }
    if (typeof step.key === "string") return attributeOf(flow, step.key);
    return elementsOf(flow, step.key instanceof Num ? step.key.value : 0);
  }, start);
}

function followFor({ keyName, valueName, collection, key, value, condition }: For, names: Names): Flow {
  const inner = withName(withName(names, keyName, NOTHING), valueName, elementsOf(follow(collection, names)));
  if (key) hint(follow(key, inner), "string");
  if (condition) hint(follow(condition, inner), "bool");
  return follow(value, inner);
}

/** Records what an expression does with resources, and gives those that its value may hold. */
export function follow(expression: Expression, names: Names): Flow {
  const operands = (kind?: Hint): Flow => {
    for (const child of childrenOf(expression)) {
      const flow = follow(child, names);
      if (kind) hint(flow, kind);
    }
    return NOTHING;
  };
  switch (expression.kind) {
    case "traversal":
      return followSteps(names(expression.root), expression.steps, names);
    case "access":
      return followSteps(follow(expression.source, names), expression.steps, names);
    case "group":
      return follow(expression.inner, names);
    case "call":
      return followCall(expression, names);
    case "conditional":
      hint(follow(expression.condition, names), "bool");
      return union([follow(expression.whenTrue, names), follow(expression.whenFalse, names)]);
    case "tuple":
      return collectionOf(union(expression.items.map((item) => follow(item, names))));
    case "object": {
      const named = new Map<string, Flow>();
      const others: Flow[] = [];
      for (const { key, value } of expression.items) {
        hint(follow(key, names), "string");
        const name = literalText(key);
        if (name === undefined) others.push(follow(value, names));
        else named.set(name, follow(value, names));
      }
      return [...structureOf(named), ...collectionOf(union(others))];
    }
    case "for": {
      const values = collectionOf(followFor(expression, names));
      return expression.grouped ? collectionOf(values) : values;
    }
    case "template":
      return operands("string");
    case "unary":
      return operands(expression.operator === "!" ? "bool" : "number");
    case "binary":
      if (expression.operator === "==" || expression.operator === "!=") return operands();
      return operands(expression.operator === "&&" || expression.operator === "||" ? "bool" : "number");
    default:
      return operands();
  }
}
