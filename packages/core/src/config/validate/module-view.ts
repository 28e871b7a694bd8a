// A module as validation sees it: every variable, resource and module output is unknown.

import { type Diagnostic, diagnose, textOf } from "../../diagnostics.js";
import { type CompiledBody, compileBody } from "../../eval/body/compile.js";
import { decodeBody } from "../../eval/body/decode.js";
import { impliedType } from "../../eval/body/implied.js";
import { traversalsInBody } from "../../eval/body/references.js";
import { evaluate } from "../../eval/evaluate.js";
import { isTypeKeyword, parseReference, referencesIn } from "../../eval/references.js";
import type { Host, Reference, Scope } from "../../eval/scope.js";
import type { Label } from "../../labels.js";
import type { Body, Expression, StaticStep, Traversal } from "../../syntax/ast.js";
import { freeTraversals } from "../../syntax/walk.js";
import { elementsOf, isKnown } from "../../values/inspect.js";
import { mark, unmark } from "../../values/marks.js";
import type { BlockSchema } from "../../values/schema.js";
import { listType, mapType, objectType } from "../../values/type.js";
import { EPHEMERAL, type Mapping, UNKNOWN, Unknown, type Value } from "../../values/value.js";
import { resolveContext } from "../context-references.js";
import type { Local, Module, ModuleCall, Repeatable, Resource } from "../module.js";
import { unknownVariable, valueType } from "../variable-value.js";
import { checkSchemaPath } from "./schema-path.js";
import type { Schemas } from "./schemas.js";

/** Where in a module an expression is written. */
export interface ExpressionPlace {
  /** The block whose `count` or `each` may be read. */
  readonly within?: Repeatable;
  readonly self?: Resource;
  /** The `check` block whose data source may be read. */
  readonly check?: string | undefined;
}

function callValue({ module, count, forEach }: ModuleCall): Value {
  if (module.standIn) return UNKNOWN;
  const instance = objectType(
    Array.from(module.outputs, ([name, { constraint }]) => [name, valueType(constraint)] as const),
  );
  return new Unknown(count ? listType(instance) : forEach ? mapType(instance) : instance);
}

export class ModuleView {
  readonly #locals = new Map<string, Value>();

  constructor(
    readonly module: Module,
    readonly schemas: Schemas,
    readonly host: Host,
    readonly diagnostics: Diagnostic[],
  ) {
    this.#evaluateLocals();
  }

  scope(place: ExpressionPlace): Scope {
    return {
      host: this.host,
      resolve: (reference, diagnostics) =>
        this.#valueOf(reference, place) ?? resolveContext(reference, this.module, this.host, diagnostics),
    };
  }

  /** Gives an unknown value after an error. */
  evaluate(expression: Expression, place: ExpressionPlace): Value {
    if (!this.accepts(freeTraversals(expression), place)) return UNKNOWN;
    const errors = this.diagnostics.length;
    const value = evaluate(expression, this.scope(place), this.diagnostics);
    return this.diagnostics.length > errors ? UNKNOWN : value;
  }

  /** Gives nothing after an error. */
  decode(body: Body, schema: BlockSchema, place: ExpressionPlace): Mapping | undefined {
    const skipped = new Set(this.#inUnexpandedBlocks(compileBody(body, schema), place));
    const traversals = traversalsInBody(body, schema).filter((traversal) => !skipped.has(traversal));
    if (!this.accepts(traversals, place)) return undefined;
    const errors = this.diagnostics.length;
    const value = decodeBody(body, schema, this.scope(place), this.diagnostics);
    return this.diagnostics.length > errors ? undefined : value;
  }

  /** Reports the references that are wrong as written: even in `try`, or in a branch or loop that never runs. */
  accepts(traversals: readonly Traversal[], place: ExpressionPlace): boolean {
    const errors = this.diagnostics.length;
    for (const traversal of traversals) {
      if (this.host.dialect === "terraform" && isTypeKeyword(traversal)) continue;
      const { reference, steps, diagnostic } = parseReference(traversal);
      if (diagnostic) this.diagnostics.push(diagnostic);
      else this.checkReference(reference, steps, place);
    }
    return this.diagnostics.length === errors;
  }

  checkReference(reference: Reference, steps: readonly StaticStep[], place: ExpressionPlace): void {
    this.scope(place).resolve(reference, this.diagnostics);
    if (reference.kind === "self" && place.self) this.checkPath(place.self, steps);
    const resource = reference.kind === "resource" && this.module.resources.get(reference.id);
    if (!resource) return;
    const { key, attribute, range } = reference;
    const fail = (label: Label, detail: string): void => {
      this.diagnostics.push(diagnose(label, detail, range));
    };
    const repetition = resource.count ? "count" : resource.forEach && "for_each";
    if (resource.check !== undefined && resource.check !== place.check) {
      fail("reference-to-scoped-resource", `Only check.${resource.check} can read ${textOf(range)}.`);
    } else if (key === undefined && attribute !== undefined && repetition) {
      fail("missing-resource-instance-key", `${resource.id} has ${repetition}: choose an instance with [ ] first.`);
    } else if (key !== undefined && !repetition) {
      fail("unexpected-resource-instance-key", `${resource.id} has neither count nor for_each, so it takes no index.`);
    }
    const path = key === undefined ? steps : steps.slice(1);
    if (attribute === "count") fail("invalid-resource-count-attribute", `Write length(${resource.id}).`);
    else this.checkPath(resource, path);
  }

  checkPath(resource: Resource, steps: readonly StaticStep[]): void {
    const schema = this.#certainSchema(resource);
    if (schema) checkSchemaPath(schema, steps, this.diagnostics);
  }

  /** Terraform never looks at the content of a `dynamic` block whose `for_each` is empty or unknown. */
  #inUnexpandedBlocks({ blockTypes }: CompiledBody, place: ExpressionPlace): readonly Traversal[] {
    return blockTypes.flatMap(({ blocks, schema }) =>
      blocks.flatMap(({ body, dynamic }) => {
        const collection = dynamic ? unmark(evaluate(dynamic.forEach, this.scope(place), [])) : UNKNOWN;
        const isUnseen = dynamic && (!isKnown(collection) || elementsOf(collection).length === 0);
        return isUnseen ? traversalsInBody(dynamic.content, schema.block) : this.#inUnexpandedBlocks(body, place);
      }),
    );
  }

  #certainSchema(resource: Resource): BlockSchema | undefined {
    return this.schemas.isGuessed?.(this.module, resource) ? undefined : this.schemas.resource(this.module, resource);
  }

  #instanceValue(resource: Resource): Value {
    const schema = this.#certainSchema(resource);
    return schema ? new Unknown(impliedType(schema)) : UNKNOWN;
  }

  #valueOf(reference: Reference, { within, self }: ExpressionPlace): Value | undefined {
    const { variables, locals, resources, calls } = this.module;
    switch (reference.kind) {
      case "var": {
        const variable = variables.get(reference.name);
        return variable && unknownVariable(variable);
      }
      case "local":
        return locals.has(reference.name) ? (this.#locals.get(reference.name) ?? UNKNOWN) : undefined;
      case "resource": {
        const resource = resources.get(reference.id);
        if (!resource) return undefined;
        const isTyped = !resource.count && !resource.forEach && this.host.dialect === "terraform";
        const value = isTyped ? this.#instanceValue(resource) : UNKNOWN;
        return mark(value, resource.mode === "ephemeral" ? EPHEMERAL : 0);
      }
      case "module": {
        const call = calls.get(reference.name);
        return call && callValue(call);
      }
      case "self":
        return self && this.#instanceValue(self);
      case "count":
        return within?.count && reference.name === "index" ? new Unknown("number") : undefined;
      case "each":
        if (!within?.forEach) return undefined;
        return reference.name === "key" ? new Unknown("string") : reference.name === "value" ? UNKNOWN : undefined;
      default:
        return undefined;
    }
  }

  /** Each after those that it reads, without recursion: a chain of locals may be long. */
  #evaluateLocals(): void {
    const { locals } = this.module;
    const entered = new Set<Local>();
    const stack = [...locals.values()].reverse();
    for (let local = stack.pop(); local; local = stack.pop()) {
      if (this.#locals.has(local.name)) continue;
      if (entered.has(local)) {
        this.#locals.set(local.name, this.evaluate(local.value, {}));
        continue;
      }
      entered.add(local);
      stack.push(local);
      for (const reference of referencesIn(local.value)) {
        const read = reference.kind === "local" ? locals.get(reference.name) : undefined;
        if (read && !entered.has(read)) stack.push(read);
        if (read !== local) continue;
        const detail = `local.${local.name} is computed from itself.`;
        this.diagnostics.push(diagnose("self-referencing-local-value", detail, reference.range));
      }
    }
  }
}
