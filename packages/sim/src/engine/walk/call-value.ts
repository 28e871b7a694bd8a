import type { InstanceKey } from "@tfsim/core/addresses.js";
import { list, map, object, tuple } from "@tfsim/core/values/build.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import { hasDynamic, objectType, type Type } from "@tfsim/core/values/type.js";
import { Mapping, NULL, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import { OpenTable } from "@tfsim/providers/stand-in/shape.js";
import type { ModuleNode } from "../graph/nodes.js";
import type { Rules } from "../rules.js";
import { type Evaluated, guessedOutput } from "./guessed-output.js";

/** The type of every instance, when each output declares one. Only then do they form a list or a map. */
function declaredType({ module }: ModuleNode): Type | undefined {
  const types: [string, Type][] = [];
  for (const [name, { constraint }] of module.outputs) {
    if (!constraint || hasDynamic(constraint.type)) return undefined;
    types.push([name, constraint.type]);
  }
  return objectType(types);
}

/** The instances of one module call, and what `module.NAME` gives. */
export class CallValue<Called extends Evaluated> {
  /** Nothing until the call is expanded. */
  instances: ReadonlyMap<InstanceKey, Called> | undefined;
  #value: Value | undefined;

  constructor(
    private readonly child: ModuleNode,
    private readonly rules: Rules,
  ) {}

  /** Call when an output or the set of instances has changed. */
  invalidate(): void {
    this.#value = undefined;
  }

  get value(): Value {
    this.#value ??= this.#compose();
    return this.#value;
  }

  #compose(): Value {
    const { instances, child } = this;
    if (!instances) return UNKNOWN;
    const outputs = [...child.outputs.values()].sort((a, b) => compareStrings(a.output.name, b.output.name));
    const names = outputs.map(({ output }) => output.name);
    const objects = Array.from(instances.values(), (instance) => {
      const results = outputs.map(({ slot }) => instance.values[slot] ?? UNKNOWN);
      const listed = new Mapping("object", names, results, "dynamic");
      // A computed key, or an expression of `eval`, may ask a stand-in for an output that the text never names.
      return child.guessOf
        ? new OpenTable(listed, (name) => guessedOutput(child, instance, name, child.nodes))
        : listed;
    });
    if (!child.call?.count && !child.call?.forEach) return objects[0] ?? NULL;
    const { knowsModulesByOutputs } = this.rules;
    if (knowsModulesByOutputs && outputs.length === 0 && !child.guessOf)
      return child.call.count ? tuple([]) : object([]);
    const type = knowsModulesByOutputs ? undefined : declaredType(child);
    if (child.call.count) return type ? list(objects, type) : tuple(objects);
    const entries = Array.from(instances.keys(), (key, position) => [String(key), objects[position] as Value] as const);
    return type ? map(entries, type) : object(entries);
  }
}
