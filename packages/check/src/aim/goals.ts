import type { Condition, Repeatable, Variable } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Host } from "@tfsim/core/eval/scope.js";
import { contentsOf, dynamicPartsOf } from "@tfsim/core/flow/bodies.js";
import type { Site } from "@tfsim/core/flow/site.js";
import type { Body, Expression } from "@tfsim/core/syntax/ast.js";
import { applyConstraint } from "@tfsim/core/values/constraint.js";
import { ConversionError } from "@tfsim/core/values/convert.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { InputSpace } from "../inputs/space.js";
import { withBudget } from "./logic/budget.js";
import { and, type Formula, not } from "./logic/formula.js";
import { Place } from "./logic/place.js";
import { iterator, ModuleInstance } from "./symbolic/instance.js";
import { required, under } from "./symbolic/occurrences.js";
import type { Occurrence, Reader } from "./symbolic/reader.js";
import { resourceInstance } from "./symbolic/resource.js";
import { anyEntryOf, type Symbolic } from "./symbolic/symbolic.js";
import { ANY, input } from "./symbolic/typed.js";
import { constant } from "./symbolic/values.js";

/** Something that an apply from an empty state may come to, with the condition on the inputs under which it does. */
export type Goal =
  | Occurrence
  | { readonly kind: "resource"; readonly when: Formula; readonly address: string }
  /** A `precondition`, or the `validation` of a called module, declines the inputs. */
  | { readonly kind: "refusal"; readonly when: Formula; readonly range: SourceRange };

export interface Goals {
  readonly all: readonly Goal[];
  /** By root variable: that its validations pass. */
  readonly validity: ReadonlyMap<string, Formula>;
}

const MOST_STEPS = 150_000;

function rootVariable({ name, constraint = ANY, nullable }: Variable, space: InputSpace): Symbolic {
  const [only, other] = space.allowed(name) ?? [];
  const pinned = only === undefined || other !== undefined ? undefined : applyConstraint(fromPlain(only), constraint);
  if (pinned !== undefined && !(pinned instanceof ConversionError)) return constant(pinned);
  const place = new Place(name, undefined, space.defaultOf(name));
  place.expectsNull = nullable === true || place.fallback === null;
  return input(place, constraint, nullable !== false);
}

function inBody(body: Body, reader: Reader): Goal[] {
  const { attributes, blocks } = contentsOf(body);
  const inBlocks = blocks.flatMap((block): Goal[] => {
    if (block.type !== "dynamic") return inBody(block.body, reader);
    const { forEach, name, contents } = dynamicPartsOf(block);
    if (!forEach) return [];
    const entry = anyEntryOf(reader.valueOf(forEach));
    const inner = reader.with({ [name]: iterator(entry) });
    return [
      ...required(forEach, reader),
      ...under(
        entry.exists,
        contents.flatMap((content) => inBody(content.body, inner)),
      ),
    ];
  });
  return [...[...attributes.values()].flatMap(({ value }) => reader.occurrencesIn(value)), ...inBlocks];
}

const inConditions = (conditions: readonly Condition[], reader: Reader): Goal[] =>
  conditions.flatMap(({ condition }) => required(condition, reader));

const refusalsBy = (conditions: readonly Condition[], reader: Reader): Goal[] =>
  conditions.map(({ condition, range }) => ({ kind: "refusal", range, when: not(reader.valueOf(condition).isTrue()) }));

function inModule(instance: ModuleInstance, prefix: Site["prefix"]): Goal[] {
  const { module, reader } = instance;
  const plain = (expression: Expression): readonly Goal[] => reader.occurrencesIn(expression);
  const repeated = (block: Repeatable, within: (symbols: Parameters<Reader["with"]>[0]) => Goal[]): Goal[] => {
    const repetition = block.count ?? block.forEach ?? block.enabled;
    const { symbols, exists } = instance.anyInstanceOf(block);
    return [...(repetition ? required(repetition, reader) : []), ...under(exists, within(symbols))];
  };
  const validations = [...module.variables.values()].flatMap((variable) => variable.validations);
  const preconditions = [...module.outputs.values()].flatMap((output) => output.preconditions);
  const asserts = [...module.checks.values()].flatMap((check) => check.asserts);
  return [
    ...inConditions([...validations, ...preconditions, ...asserts], reader),
    ...refusalsBy([...(prefix === "" ? [] : validations), ...preconditions], reader),
    ...[...module.locals.values(), ...module.outputs.values()].flatMap(({ value }) => plain(value)),
    ...[...module.providers.values()].flatMap(({ body }) => inBody(body, reader)),
    ...[...module.resources.values()].flatMap((resource) =>
      repeated(resource, (symbols) => {
        const inner = reader.with({ ...symbols, self: resourceInstance() });
        const provisioned = resource.provisioners.flatMap((it) => [
          ...it.arguments.values(),
          ...it.connection.values(),
        ]);
        return [
          ...(resource.mode === "managed"
            ? [{ kind: "resource", when: true, address: prefix + resource.id } as const]
            : []),
          ...inBody(resource.body, inner),
          ...inConditions([...resource.preconditions, ...resource.postconditions], inner),
          ...refusalsBy(resource.preconditions, inner),
          ...provisioned.flatMap(({ value }) => inner.occurrencesIn(value)),
        ];
      }),
    ),
    ...[...module.calls.values()].flatMap((call) =>
      repeated(call, (symbols) => [
        ...[...call.inputs.values()].flatMap(({ value }) => reader.with(symbols).occurrencesIn(value)),
        ...(call.module.standIn ? [] : inModule(instance.childFor(call, symbols), `${prefix}module.${call.name}.`)),
      ]),
    ),
  ];
}

/** Works back from each resource, branch and possible failure of a configuration to conditions on its inputs. */
export function goalsOf({ module }: Site, space: InputSpace, host: Host): Goals {
  return withBudget(MOST_STEPS, () => {
    const root = new ModuleInstance(module, host, (variable) => rootVariable(variable, space));
    const validity = [...module.variables.values()].map(({ name, validations }): [string, Formula] => [
      name,
      and(...validations.map(({ condition }) => root.reader.valueOf(condition).isTrue())),
    ]);
    return { all: inModule(root, ""), validity: new Map(validity) };
  });
}
