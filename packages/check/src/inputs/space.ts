import { cached } from "@tfsim/core/cached.js";
import type { Variable } from "@tfsim/core/config/module.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import type { CloudForms } from "@tfsim/providers/forms/cloud-forms.js";
import { type ByName, entryOf, type VariableModel } from "@tfsim/providers/knowledge/model.js";
import type { Random, Weighted } from "../random.js";
import { CIRCUMSTANCES } from "./circumstances.js";
import { type Inputs, isOff, sameData, without } from "./data.js";
import { describedValues } from "./descriptions.js";
import { type InputPart, invent, literalStrings } from "./invent.js";
import { mutate } from "./mutate.js";
import { cloudFedBy, mainCloudOf } from "./samples.js";
import { type Slot, slotsOf } from "./slots.js";
import { type Steering, steeringOf } from "./steering.js";

const TRIES_AT_A_CHANGE = 4;

/** What is known of a module's inputs, apart from its text. */
export interface InputKnowledge {
  readonly pins: ByName<VariableModel> | undefined;
  /** The variables that stay as they are throughout a lifecycle. */
  readonly identity: readonly string[];
  /** The values that people gave, in flags, files, examples and tests. */
  readonly written: readonly Inputs[];
  /** The variables that each of those files gives something. */
  readonly setEverywhere: ReadonlySet<string>;
  readonly accepted: InputPart["accepted"];
  readonly demanded: InputPart["demanded"];
}

/** The inputs that a caller of one module could pass, and the moves between them. */
export class InputSpace {
  readonly variables: ReadonlyMap<string, Variable>;
  readonly steering: Steering;
  readonly #free: Weighted<string>;
  readonly #cloud: CloudForms;
  readonly #described = cached((variable: Variable) => describedValues(variable, this.variables));
  readonly #defaults = new Map<string, Json>();

  constructor(
    private readonly flow: Flow,
    private readonly known: InputKnowledge,
  ) {
    this.variables = flow.sites.root.module.variables;
    this.#cloud = mainCloudOf(flow.sites.root.module);
    this.steering = steeringOf(flow);
    this.#free = this.steering.weights.filter(
      ([, name]) => this.variables.has(name) && this.allowed(name)?.length !== 1 && !known.identity.includes(name),
    );
    for (const { name, default: value } of this.variables.values()) {
      if (value !== undefined) this.#defaults.set(name, toPlain(value));
    }
  }

  /** The values that the model restricts a variable to. */
  allowed(name: string): readonly Json[] | undefined {
    const pin = entryOf(this.known.pins, name);
    return pin?.value === undefined ? pin?.values : [pin.value];
  }

  /** The values that people have given a variable, with nothing invented in them. */
  shown(name: string): Json[] {
    return this.known.written.filter((inputs) => Object.hasOwn(inputs, name)).map((inputs) => inputs[name] as Json);
  }

  /** Whether every example, test and tfvars file gives it something, and there is one. */
  isAlwaysSet(name: string): boolean {
    return this.known.setEverywhere.has(name);
  }

  /** The strings that people wrote in such a slot, and those that the module names for it. */
  textsFor({ variable, part }: Slot): string[] {
    const written = [this.defaultOf(variable), ...this.shown(variable)].flatMap((value) =>
      slotsOf(this, variable, value),
    );
    const alike = written
      .filter((slot) => part.usage !== undefined && slot.part.usage === part.usage)
      .map(({ value }) => value);
    return [...alike.filter((value) => typeof value === "string"), ...literalStrings(part), ...part.described];
  }

  /** Nothing for a required variable. */
  defaultOf(name: string): Json | undefined {
    return this.#defaults.get(name);
  }

  valueOf(inputs: Inputs, name: string): Json | undefined {
    return Object.hasOwn(inputs, name) ? inputs[name] : this.defaultOf(name);
  }

  /** What the module compares the variable, or any part of it, against. */
  literalsOf(name: string): Json[] {
    return this.flow.usages.get(name)?.allLiterals() ?? [];
  }

  /** The values that providers allow for the variable, or any part of it. */
  acceptedFor(name: string): Json[] {
    const within = (usage: Usage | undefined): Json[] =>
      usage
        ? [...(this.known.accepted(usage)?.one_of ?? []), ...[...usage.fields.values(), usage.element].flatMap(within)]
        : [];
    return within(this.flow.usages.get(name));
  }

  partOf(name: string): InputPart {
    const variable = this.variables.get(name);
    const usage = this.flow.usages.get(name);
    return {
      type: variable?.constraint?.type ?? "dynamic",
      usage,
      names: [...(variable?.sensitive ? ["sensitive"] : []), ...(usage?.names ?? [])],
      counts: this.steering.gates.includes(name),
      cloud: (usage && cloudFedBy(usage)) ?? this.#cloud,
      described: variable && !variable.sensitive ? this.#described(variable) : [],
      accepted: this.known.accepted,
      demanded: this.known.demanded,
    };
  }

  /** The module says that the variable may be null, or tests whether it is. */
  takesNull(name: string): boolean {
    return this.variables.get(name)?.nullable ?? this.flow.usages.get(name)?.isTestedForNull ?? false;
  }

  /** Whether the variable may have this value, which is nothing for leaving it out. */
  permits(name: string, value: Json | undefined): boolean {
    const effective = value === undefined ? this.defaultOf(name) : value;
    return effective !== undefined && (this.allowed(name)?.some((other) => sameData(other, effective)) ?? true);
  }

  with(inputs: Inputs, name: string, value: Json): Inputs {
    return sameData(value, this.defaultOf(name)) ? without(inputs, [name]) : { ...inputs, [name]: value };
  }

  /** Drops what the module does not declare, follows the model, and invents what is required and missing. */
  complete(given: Inputs, random: Random): Inputs {
    let inputs: Inputs = Object.fromEntries(Object.entries(given).filter(([name]) => CIRCUMSTANCES.includes(name)));
    for (const name of this.variables.keys()) {
      const value = this.valueOf(given, name);
      const fallback = (): Json => this.allowed(name)?.[0] ?? invent(this.partOf(name), random);
      inputs = this.with(inputs, name, value !== undefined && this.permits(name, value) ? value : fallback());
    }
    return inputs;
  }

  /** A new value from nothing; with `matching`, its strings are made from patterns that they are tested against. */
  reinvent(inputs: Inputs, name: string, random: Random, matching: boolean): Inputs {
    const part = { ...this.partOf(name), matching };
    return this.with(inputs, name, random.pick(this.allowed(name) ?? []) ?? invent(part, random));
  }

  change(inputs: Inputs, name: string, random: Random): Inputs {
    const current = this.valueOf(inputs, name) ?? null;
    for (let tries = 0; tries < TRIES_AT_A_CHANGE; tries++) {
      const value = this.#changed(name, current, random);
      if (!sameData(value, current)) return this.with(inputs, name, value);
    }
    return inputs;
  }

  /** The edit between two applies: one variable, or a few. */
  changeFew(inputs: Inputs, random: Random): Inputs {
    const count = random.weighted([[6, 1] as const, [3, 2] as const, [1, 3] as const]) ?? 1;
    const names = Array.from({ length: count }, () => random.weighted(this.#free));
    return this.#changeAll(inputs, [...new Set(names)], random);
  }

  /** A longer move, to reach combinations: variables that could disagree, or many switches at once. */
  changeMany(inputs: Inputs, random: Random): Inputs {
    const { clusters, gates } = this.steering;
    if (clusters.length > 0 && random.chance(0.5)) {
      return this.#changeAll(inputs, random.some(random.pick(clusters) ?? [], random.between(1, 3)), random);
    }
    const share = random.pick([0.1, 0.2, 0.4]) as number;
    // Turning many things off at once leaves nothing to go wrong.
    const chosen = gates.filter((name) => random.chance(isOff(this.valueOf(inputs, name)) ? share : share / 8));
    return chosen.length > 0 ? this.#changeAll(inputs, chosen, random) : this.changeFew(inputs, random);
  }

  #changeAll(inputs: Inputs, names: readonly (string | undefined)[], random: Random): Inputs {
    return names.reduce(
      (result, name) => (name === undefined || !this.variables.has(name) ? result : this.change(result, name, random)),
      inputs,
    );
  }

  #changed(name: string, current: Json, random: Random): Json {
    const allowed = this.allowed(name);
    if (allowed) return random.pick(allowed) ?? null;
    const fallback = this.defaultOf(name);
    if (fallback !== undefined && !sameData(fallback, current) && random.chance(0.2)) return fallback;
    if (this.takesNull(name) && current !== null && random.chance(0.15)) return null;
    const others = this.shown(name).filter((value) => value !== null && !sameData(value, current));
    if (others.length > 0 && random.chance(isOff(current) ? 0.7 : 0.3)) return random.pick(others) as Json;
    return mutate(current, this.partOf(name), random);
  }
}
