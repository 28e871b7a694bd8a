import { object, withAttributes } from "@tfsim/core/values/build.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, Null, Unknown } from "@tfsim/core/values/value.js";
import { BY_ID, findObject, type Index, textOf } from "../cloud/directory.js";
import type { DataModel } from "../knowledge/model.js";
import type { ReadBehaviour } from "../knowledge/pack.js";
import { type ReadType, Refusal, type Request } from "../provider.js";
import { conform, leftUnset } from "./conform.js";
import type { Field } from "./layout.js";
import { propose } from "./propose.js";
import { type Knowledge, SimulatedType } from "./simulated-type.js";
import { fittedValue, mapValues } from "./values.js";

/** The time that a data source sees, so that its answer does not change with the clock. */
export const LONG_AGO = Date.UTC(2020, 0);

/** A data source or ephemeral resource type of the generic provider. */
export class SimulatedReader extends SimulatedType implements ReadType {
  /** `indexes` are those of the type that it finds. */
  constructor(
    private readonly knowledge: Knowledge<DataModel, ReadBehaviour>,
    private readonly indexes: readonly Index[] = [],
  ) {
    super(knowledge);
  }

  get finds(): string | undefined {
    return this.knowledge.model.finds;
  }

  get isDerived(): boolean | undefined {
    return this.knowledge.behaviour?.isDerived;
  }

  upgrade(stored: Mapping): Mapping {
    return conform(this.layout, stored, leftUnset);
  }

  read(config: Mapping, request: Request): Mapping | Refusal {
    const { section, type, behaviour } = this.knowledge;
    const objection = request.isWaived ? undefined : this.validate(config);
    const found = objection ?? this.#lookUp(propose(this.layout, undefined, config), request);
    if (found instanceof Refusal) return found;
    const time = section === "ephemeral" ? request.time : LONG_AGO;
    const context = this.contextFor({ ...request, time }, () => `${type} ${textOf(config)} ${time}`);
    const answer = behaviour?.read?.(found, context) ?? found;
    return answer instanceof Refusal ? answer : context.fill(answer);
  }

  /** Takes the computed attributes from the live object that the configuration names, if the model says to. */
  #lookUp(planned: Mapping, { cloud, given }: Request): Mapping | Refusal {
    if (given) return withAttributes(planned, given.entries());
    const { finds, by = BY_ID } = this.knowledge.model;
    if (finds === undefined) return planned;
    const attributes = object(
      by.flatMap((name) => {
        const value = planned.get(name);
        return value === undefined || value instanceof Null || value instanceof Unknown ? [] : [[name, value] as const];
      }),
    );
    const found = findObject(cloud, finds, this.indexes, attributes);
    const live = found === undefined ? undefined : cloud.objects.get(found);
    if (!live) {
      return new Refusal("not-found", `There is no ${finds} with this ${by.join(" and ")}.`, {
        paths: by,
        missing: { type: finds, attributes },
      });
    }
    return mapValues(planned, (value, position) => {
      const { name, type } = this.layout.fields[position] as Field;
      const held = value instanceof Unknown ? live.value.get(name) : undefined;
      return held === undefined ? value : (fittedValue(unmarkDeep(held), type) ?? value);
    });
  }
}
