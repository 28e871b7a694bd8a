import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL, type Value } from "@tfsim/core/values/value.js";
import type { ValuePath } from "@tfsim/events/events.js";
import { type Cloud, EMPTY_WORLD, type Links, NO_LINKS, type ObjectId } from "@tfsim/events/world.js";
import { CloudRules } from "../cloud/cloud-rules.js";
import { applying } from "../cloud/conditions.js";
import { type Index, textOf } from "../cloud/directory.js";
import { findImported } from "../cloud/imports.js";
import { operationRefusal } from "../cloud/refusals.js";
import type { Neighbours } from "../cloud/situation.js";
import type { ResourceModel } from "../knowledge/model.js";
import type { ResourceBehaviour } from "../knowledge/pack.js";
import { type ManagedType, type Planned, Refusal, type Request } from "../provider.js";
import { conform, leftUnset } from "./conform.js";
import { withZeros } from "./filler.js";
import type { Field } from "./layout.js";
import { replacedByRule, withCountsRaised, withKnownValues, withRenewals } from "./plan-rules.js";
import { propose } from "./propose.js";
import { differingPaths, differsAt, type Forcing, forcingOf } from "./replacement.js";
import { type Knowledge, SimulatedType } from "./simulated-type.js";
import { isEmptyCollection, mapValues } from "./values.js";

const NOTHING: readonly string[] = [];

const OUT_OF_TIME: Request = { cloud: EMPTY_WORLD.cloud, object: 0, seed: 0, time: 0, settings: EMPTY_OBJECT };

/** A resource type of the generic provider. */
export class SimulatedResource extends SimulatedType implements ManagedType {
  readonly stateOnly: boolean;
  readonly rules: CloudRules | undefined;
  readonly #type: string;
  readonly #behaviour: ResourceBehaviour;
  readonly #rules: CloudRules;
  readonly #forcing: readonly Forcing[];
  readonly #nullable: readonly string[];
  /** Stored values under other keys than the layout's own, as they were fitted to it. */
  readonly #upgraded = new WeakMap<Mapping, Mapping>();

  constructor(
    knowledge: Knowledge<ResourceModel, ResourceBehaviour>,
    namedBy: readonly string[],
    neighbours: Neighbours,
  ) {
    super(knowledge);
    const { type, model, behaviour = {} } = knowledge;
    this.stateOnly = Boolean(behaviour.stateOnly);
    this.#type = type;
    this.#behaviour = behaviour;
    this.#rules = new CloudRules(type, model, this.layout, namedBy, neighbours);
    this.rules = this.stateOnly ? undefined : this.#rules;
    this.#forcing = forcingOf(this.layout, model);
    this.#nullable = this.layout.fields.filter(({ emptyAsNull }) => emptyAsNull).map(({ name }) => name);
  }

  /** The attributes that its live objects can be found by without a search. */
  get indexes(): readonly Index[] {
    return this.#rules.short.indexes;
  }

  plan(stored: Mapping | undefined, config: Mapping, settings: Mapping, cloud?: Cloud): Planned | Refusal {
    const prior = stored && this.upgrade(stored);
    let value = propose(this.layout, prior, config);
    if (this.#behaviour.plan) {
      const amended = this.#behaviour.plan(value, { prior, config, settings, schema: this.schema });
      if (amended instanceof Refusal) return amended;
      if (amended !== value) value = keepingEqual(prior, this.inLayout(amended));
    }
    const planned = this.#rules.shapesPlans
      ? this.#ruled(prior, value, config, settings, cloud)
      : { value, replaces: prior && value !== prior ? this.#replaces(prior, value) : NOTHING };
    if (planned instanceof Refusal || this.#nullable.length === 0) return planned;
    return { ...planned, nulled: this.#nullable.filter((name) => isEmptyCollection(config.get(name) as Value)) };
  }

  #ruled(
    prior: Mapping | undefined,
    proposed: Mapping,
    config: Mapping,
    settings: Mapping,
    cloud?: Cloud,
  ): Planned | Refusal {
    const { lists } = this.#rules;
    const start = this.#rules.situation(proposed, { cloud: cloud ?? EMPTY_WORLD.cloud, object: 0, settings }, prior);
    const value = keepingEqual(prior, withKnownValues(lists, start, config));
    const situation = { ...start, value };
    const refusal = cloud && operationRefusal(lists, "plan", this.#rules.placed(situation, value));
    if (refusal) return refusal;
    if (!prior || value === prior) return { value, replaces: NOTHING };
    const replaces = [...new Set([...this.#replaces(prior, value), ...replacedByRule(lists, situation)])].sort();
    return { value: withRenewals(lists, situation, config), replaces };
  }

  #replaces(prior: Mapping, planned: Mapping): readonly string[] {
    const changed = this.#forcing.filter(({ name, position, paths }) => {
      const [before, after] = [prior.values[position] as Value, planned.values[position] as Value];
      if (!paths.some((steps) => differsAt(before, after, steps, this.layout.legacy))) return false;
      return this.#behaviour.replaces?.(name, before, after) ?? true;
    });
    return changed.map(({ name }) => name);
  }

  forcingPaths(attribute: string, prior: Mapping, planned: Mapping): ValuePath[] {
    const [before = NULL, after = NULL] = [prior.get(attribute), planned.get(attribute)];
    const paths = this.#forcing.find(({ name }) => name === attribute)?.paths ?? [];
    const found = paths.flatMap((steps) => differingPaths(before, after, steps, this.layout.legacy, [attribute]));
    return [...new Map(found.map((path) => [path.join("."), path])).values()];
  }

  apply(prior: Mapping | undefined, planned: Mapping, request: Request): Mapping | Refusal {
    // An update must not draw again the values that the create drew.
    const context = this.contextFor(request, prior && (() => String(request.time)));
    const counted = prior ? withCountsRaised(this.#rules.lists, prior, planned) : planned;
    const completed = this.#behaviour.complete?.(counted, context, prior) ?? counted;
    return completed instanceof Refusal ? completed : withZeros(this.layout, context.fill(completed));
  }

  invent(attributes: Mapping, request: Request): Mapping {
    const planned = propose(this.layout, undefined, conform(this.layout, attributes, leftUnset));
    const context = this.contextFor(request);
    const completed = this.#behaviour.complete?.(planned, context, undefined);
    return withZeros(this.layout, context.fill(completed && !(completed instanceof Refusal) ? completed : planned));
  }

  imported(id: string, request: Request): Mapping | Refusal {
    const attributes = this.#behaviour.imported?.(id) ?? new Refusal("invalid", `A ${this.#type} cannot be imported.`);
    return attributes instanceof Refusal ? attributes : this.invent(attributes, request);
  }

  upgrade(stored: Mapping): Mapping {
    if (stored.keys === this.layout.keys) return stored;
    let upgraded = this.#upgraded.get(stored);
    if (!upgraded) {
      const lacking = (field: Field): Value => field.default ?? (field.computed ? field.unknown : field.unset);
      upgraded = conform(this.layout, stored, lacking);
      if (!isWhollyKnown(upgraded)) upgraded = this.contextFor(OUT_OF_TIME, () => textOf(stored)).fill(upgraded);
      this.#upgraded.set(stored, upgraded);
    }
    return upgraded;
  }

  links(value: Mapping, before?: Links): Links {
    return this.rules?.linksOutside(value, before) ?? NO_LINKS;
  }

  worth(kind: "holds_data" | "serves", value: Mapping): { readonly isGuess: boolean } | undefined {
    const rules = this.#rules.lists[kind];
    const [rule] = rules ? applying(rules, this.#rules.situation(unmarkDeep(value) as Mapping)) : [];
    return rule && { isGuess: Boolean(rule.guess) };
  }

  isFixed(attribute: string): boolean {
    return this.#forcing.some(({ name }) => name === attribute);
  }

  isReference(attribute: string): boolean {
    return this.#rules.isReference(attribute);
  }

  find(named: string | Mapping, request: Request): ObjectId | Refusal {
    return findImported(this.#rules, named, request);
  }
}

/** `planned` with the very values of `prior` wherever they are the same, or `prior` itself if all are. */
function keepingEqual(prior: Mapping | undefined, planned: Mapping): Mapping {
  if (!prior) return planned;
  return mapValues(prior, (before, position) => {
    const after = planned.values[position] as Value;
    return identical(before, after) ? before : after;
  });
}
