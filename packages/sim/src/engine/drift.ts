import { impliedProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { object as objectOf, withAttributes } from "@tfsim/core/values/build.js";
import { ConversionError, convert } from "@tfsim/core/values/convert.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { CloudObject, ObjectId } from "@tfsim/events/world.js";
import type { ManagedType } from "@tfsim/providers/provider.js";
import { marked } from "./objects/marks.js";
import { placementOf } from "./placement.js";
import type { DriftStep, Values } from "./step.js";
import type { StepRun } from "./step-run.js";

function managedType({ configuration }: StepRun, name: string, source: string): ManagedType {
  const type = configuration.providers(source).managed(name);
  if (!type) throw new InputError(`drift names the type ${name}, which the provider ${source} does not have`);
  return type;
}

function attributesOf(set: Values, type: ManagedType, typeName: string): [string, Value][] {
  const blank = emptyObject(type.schema);
  return Object.entries(set).flatMap(([name, plain]): [string, Value][] => {
    const model = blank.get(name);
    // An inferred type has only the attributes that the module uses, so the others change nothing.
    if (model === undefined && type.guesses.schema) return [];
    if (model === undefined)
      throw new InputError(`drift sets ${JSON.stringify(name)}, which ${typeName} does not have`);
    const value = convert(unmarkDeep(fromPlain(plain)), type.schema.attributes.get(name)?.type ?? typeOf(model));
    if (value instanceof ConversionError) throw new InputError(`drift sets ${typeName}.${name}: ${value.message}`);
    return [[name, value]];
  });
}

function cloudObject(
  object: ObjectId,
  name: string,
  type: ManagedType,
  value: Mapping,
  before?: CloudObject,
): CloudObject {
  return {
    object,
    type: name,
    value: marked(value, before?.value, type.schema),
    links: type.links(value, before?.links),
  };
}

function createOutside(run: StepRun, name: string, set: Values): void {
  const { graph, module, providers } = run.configuration;
  const user = [...(graph?.resources.values() ?? [])].find(({ resource }) => resource.type === name);
  const source = user?.provider.address.source ?? sourceOf(module, impliedProviderName(name));
  const type = managedType(run, name, source);
  const object = run.journal.world.lastObject + 1;
  const request = run.request(object, emptyObject(providers(source).schema));
  const value = type.invent(objectOf(attributesOf(set, type, name)), request);
  run.journal.emit({ type: "cloud-drifted", object, now: cloudObject(object, name, type, value) });
}

/** An address with no live object leaves nothing to change. */
function changeTracked(run: StepRun, step: DriftStep): void {
  const { journal } = run;
  const address = placementOf(step.address ?? "").text;
  const tracked = journal.world.state.resources.get(address);
  const live = tracked && journal.world.cloud.objects.get(tracked.object);
  if (!live) return;
  const { object } = live;
  if (step.delete) {
    journal.emit({ type: "cloud-drifted", object, address });
    return;
  }
  const type = managedType(run, live.type, tracked.provider.source);
  const before = type.upgrade(unmarkDeep(live.value) as Mapping);
  const value = withAttributes(before, attributesOf(step.set ?? {}, type, live.type));
  journal.emit({
    type: "cloud-drifted",
    object,
    address,
    now: cloudObject(object, live.type, type, value, live),
  });
}

/** Changes the cloud behind the state's back. */
export function drift(run: StepRun, step: DriftStep): void {
  if (step.create === undefined) changeTracked(run, step);
  else createOutside(run, step.create, step.set ?? {});
}
