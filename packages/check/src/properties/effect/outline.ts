import { cached } from "@tfsim/core/cached.js";
import type { Module, ModuleCall, Resource, Variable } from "@tfsim/core/config/module.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import { contentsOf, dynamicPartsOf } from "@tfsim/core/flow/bodies.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { NOTHING, type Trace } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Body, Expression, Step } from "@tfsim/core/syntax/ast.js";
import { generatedType } from "@tfsim/core/syntax/body.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";

type Block = Resource | ModuleCall;

/** The `count` or `for_each` of a resource, a module call or a `dynamic` block. */
export interface Gate {
  readonly expression: Expression;
  readonly block: Block;
  /** The address of the block, then the types of the blocks within it. */
  readonly name: string;
}

/** An argument of a resource or a module call, at any depth of blocks. */
export interface Setting {
  readonly expression: Expression;
  /** Those around it, the outermost first. */
  readonly gates: readonly Gate[];
}

/** One module as any caller may use it: its flow, with where each expression stands. */
export class Outline {
  readonly traces: ReadonlyMap<Expression, Trace>;
  readonly wholes: ReadonlyMap<Step, Trace>;
  readonly usages: ReadonlyMap<string, Usage>;
  readonly gates: Gate[] = [];
  readonly settingsOf: (block: Block) => Setting[] = cached(() => []);
  readonly #parents = new Map<Expression, Expression>();

  constructor(readonly module: Module) {
    const flow = flowOf(module);
    this.traces = flow.tracesAt(flow.sites.root);
    this.wholes = flow.wholesAt(flow.sites.root);
    this.usages = flow.usages;
    for (const parent of this.traces.keys()) for (const child of childrenOf(parent)) this.#parents.set(child, parent);
    for (const resource of module.resources.values()) {
      this.#addBody(
        resource,
        resource.body,
        resource.id,
        this.#within(resource, [], resource.id, repetitionOf(resource)),
      );
    }
    for (const call of module.calls.values()) {
      const gates = this.#within(call, [], `module.${call.name}`, repetitionOf(call));
      for (const { value } of call.inputs.values()) this.settingsOf(call).push({ expression: value, gates });
    }
  }

  traceOf(expression: Expression): Trace {
    return this.traces.get(expression) ?? NOTHING;
  }

  /** The expressions around one, the nearest first. */
  around(expression: Expression): Expression[] {
    const found: Expression[] = [];
    for (let at = this.#parents.get(expression); at; at = this.#parents.get(at)) found.push(at);
    return found;
  }

  /** The expressions that are within no other. */
  outermost(): Expression[] {
    return [...this.traces.keys()].filter((expression) => !this.#parents.has(expression));
  }

  variableOf({ owner }: Usage): Variable | undefined {
    return typeof owner === "string" ? this.module.variables.get(owner) : undefined;
  }

  /** What is written for an expression, past parentheses and the names of locals. */
  definitionOf(expression: Expression): Expression {
    let at = expression;
    for (let next = this.#inner(at); next; next = this.#inner(at)) at = next;
    return at;
  }

  #inner(expression: Expression): Expression | undefined {
    if (expression.kind === "group") return expression.inner;
    const reference = expression.kind === "traversal" && expression.steps.length === 1 && referenceOf(expression);
    return reference && reference.kind === "local" ? this.module.locals.get(reference.name)?.value : undefined;
  }

  #within(block: Block, outer: readonly Gate[], name: string, expression: Expression | undefined): readonly Gate[] {
    if (!expression) return outer;
    const gate = { expression, block, name };
    this.gates.push(gate);
    return [...outer, gate];
  }

  #addBody(block: Resource, body: Body, name: string, gates: readonly Gate[]): void {
    const { attributes, blocks } = contentsOf(body);
    for (const { value } of attributes.values()) this.settingsOf(block).push({ expression: value, gates });
    for (const nested of blocks) {
      const path = `${name}.${generatedType(nested)}`;
      const dynamic = nested.type === "dynamic" ? dynamicPartsOf(nested) : undefined;
      const inner = this.#within(block, gates, path, dynamic?.forEach);
      for (const content of dynamic?.contents ?? [nested]) this.#addBody(block, content.body, path, inner);
    }
  }
}

const repetitionOf = ({ count, forEach, enabled }: Block): Expression | undefined => count ?? forEach ?? enabled;

export const referenceOf = (expression: Expression): Reference | undefined =>
  expression.kind === "traversal" ? parseReference(expression).reference : undefined;
