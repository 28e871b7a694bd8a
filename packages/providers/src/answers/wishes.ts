// What the conditions of a configuration need of each part of an answer, in order to hold.
import { cached } from "@tfsim/core/cached.js";
import type { Condition, Module } from "@tfsim/core/config/module.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { answersIn } from "@tfsim/core/flow/seek.js";
import type { Site } from "@tfsim/core/flow/site.js";
import { NOTHING, Trace } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { BinaryOperator, Call, Expression } from "@tfsim/core/syntax/ast.js";

export type Relation = "==" | "!=" | "<" | "<=" | ">" | ">=" | "startswith" | "endswith" | "strcontains";

/** The value, or else its length, must stand in this relation to one of the values of `to`. */
export interface Wish {
  readonly of: "value" | "length";
  readonly relation: Relation;
  readonly to: Trace;
}

const COMPARISONS: Partial<Record<BinaryOperator, { own: Relation; negated: Relation; mirrored: Relation }>> = {
  "==": { own: "==", negated: "!=", mirrored: "==" },
  "!=": { own: "!=", negated: "==", mirrored: "!=" },
  "<": { own: "<", negated: ">=", mirrored: ">" },
  "<=": { own: "<=", negated: ">", mirrored: ">=" },
  ">": { own: ">", negated: "<=", mirrored: "<" },
  ">=": { own: ">=", negated: "<", mirrored: "<=" },
};

/** Locals may name each other in a circle, which is reported elsewhere. */
const MOST_LOCALS = 64;

/** Each method tells whether it found an answer to wish something of. */
class SiteWishes {
  #localsFollowed = 0;

  constructor(
    private readonly flow: Flow,
    private readonly site: Site,
    private readonly wishes: Map<Usage, Wish[]>,
  ) {}

  add({ condition }: Condition): void {
    this.#localsFollowed = 0;
    this.#make(condition, true);
  }

  #traceOf(expression: Expression | undefined): Trace {
    return (expression && this.flow.tracesAt(this.site).get(expression)) ?? NOTHING;
  }

  #wish(subject: Expression | undefined, relation: Relation, to: Trace): boolean {
    const isLength = subject?.kind === "call" && subject.name === "length";
    const { usages } = answersIn(this.#traceOf(isLength ? subject.args[0] : subject));
    const wish: Wish = { of: isLength ? "length" : "value", relation, to };
    for (const usage of usages) this.wishes.set(usage, [...(this.wishes.get(usage) ?? []), wish]);
    return usages.length > 0;
  }

  #make(expression: Expression, truth: boolean): boolean {
    const all = (...parts: Expression[]): boolean => parts.map((part) => this.#make(part, truth)).includes(true);
    if (expression.kind === "group") return all(expression.inner);
    if (expression.kind === "unary") return this.#make(expression.operand, !truth);
    if (expression.kind === "conditional") return all(expression.whenTrue, expression.whenFalse);
    if (expression.kind === "binary") {
      const { operator, left, right } = expression;
      if (operator === (truth ? "&&" : "||")) return all(left, right);
      // What comes first is mostly a guard for what follows.
      if (operator === "&&" || operator === "||") return all(right) || all(left);
      const relation = COMPARISONS[operator]?.[truth ? "own" : "negated"];
      const mirrored = COMPARISONS[relation as BinaryOperator]?.mirrored;
      if (!relation || !mirrored) return false;
      return this.#wish(left, relation, this.#traceOf(right)) || this.#wish(right, mirrored, this.#traceOf(left));
    }
    if (expression.kind === "call" && this.#call(expression, truth)) return true;
    const local = this.#localNamed(expression);
    return local ? all(local) : this.#wish(expression, "==", new Trace(NOTHING.origins, [], [truth]));
  }

  #call({ name, args: [first, second] }: Call, truth: boolean): boolean {
    if (first?.kind === "for" && name === (truth ? "alltrue" : "anytrue")) return this.#make(first.value, truth);
    if (name === "contains") return this.#wish(second, truth ? "==" : "!=", this.#traceOf(first));
    const isAffix = name === "startswith" || name === "endswith" || name === "strcontains";
    return isAffix && truth && this.#wish(first, name, this.#traceOf(second));
  }

  #localNamed(expression: Expression): Expression | undefined {
    if (expression.kind !== "traversal" || expression.root !== "local" || expression.steps.length !== 1)
      return undefined;
    const [step] = expression.steps;
    const isFollowed = step?.kind === "attribute" && this.#localsFollowed++ < MOST_LOCALS;
    return isFollowed ? this.site.module.locals.get(step.name)?.value : undefined;
  }
}

const conditionsIn = ({ variables, resources, outputs, checks }: Module): Condition[] => [
  ...[...variables.values()].flatMap(({ validations }) => validations),
  ...[...resources.values()].flatMap(({ preconditions, postconditions }) => [...preconditions, ...postconditions]),
  ...[...outputs.values()].flatMap(({ preconditions }) => preconditions),
  ...[...checks.values()].flatMap(({ asserts }) => asserts),
];

export const wishesOf: (flow: Flow) => ReadonlyMap<Usage, readonly Wish[]> = cached((flow) => {
  const wishes = new Map<Usage, Wish[]>();
  for (const site of flow.sites.all.values()) {
    const own = new SiteWishes(flow, site, wishes);
    for (const condition of conditionsIn(site.module)) own.add(condition);
  }
  return wishes;
});
