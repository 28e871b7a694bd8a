import { InputError } from "@tfsim/core/diagnostics.js";
import { type BlockJson, type DataModel, MODEL_VERSION, type Model, type ResourceModel } from "../knowledge/model.js";
import type { Schemas } from "../plugin/messages.js";
import { packPlain } from "../plugin/msgpack.js";
import { blockFromWire, functionFromWire } from "../plugin/schemas.js";
import { configFrom } from "./draft.js";
import { rootOf } from "./field.js";
import { inParallel } from "./in-parallel.js";
import { learnResource } from "./learn-resource.js";
import { errorsIn, type QuestionedProvider, wordsOf } from "./questioned-provider.js";
import { ValidationLearner } from "./refusals/learn-validation.js";
import { type Decoys, safeSettings } from "./safe-settings.js";
import { Samples } from "./samples.js";

export interface LearnOptions {
  /** The types to learn. The default is all. */
  readonly only?: readonly string[];
  /** The provider's release, which its protocol does not tell. */
  readonly version?: string;
  onProgress?(done: number, total: number): void;
}

export interface Lesson {
  readonly name: string;
  readonly model: Model;
  /** Whether it was safe to configure the provider. If not, the model holds nothing that only a plan tells. */
  readonly configured: boolean;
  /** The resource types of which the provider would not say what replaces them. */
  readonly unanswered: readonly { readonly type: string; readonly reason: string }[];
}

const typesIn = ({ resources, data, ephemeral }: Schemas): string[] =>
  Object.keys({ ...resources, ...data, ...ephemeral });

function schemasOf(wire: Schemas["resources"], only: LearnOptions["only"]): [string, { schema: BlockJson }][] {
  return Object.entries(wire ?? {})
    .filter(([type]) => only?.includes(type) ?? true)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([type, { block }]) => [type, { schema: blockFromWire(block) }]);
}

async function configureSafely(
  subject: QuestionedProvider,
  name: string,
  schema: BlockJson,
  around: Decoys,
): Promise<boolean> {
  const settings = safeSettings(name, schema, around);
  if (!settings) return false;
  const config = packPlain(configFrom(rootOf(schema), settings, new Samples(name)));
  const [refusal] = errorsIn(await subject.configure({ terraformVersion: "1.15.0", config }));
  if (refusal) throw new InputError(`the provider would not be configured: ${wordsOf(refusal)}`);
  return true;
}

export async function learnProvider(
  subject: QuestionedProvider,
  around: Decoys,
  { only, version, onProgress }: LearnOptions,
): Promise<Lesson> {
  const schemas = await subject.ask("schemas", {});
  const [refusal] = errorsIn(schemas);
  if (refusal) throw new InputError(`the provider would not give its schemas: ${wordsOf(refusal)}`);
  const types = typesIn(schemas);
  const name = types[0]?.split("_")[0];
  if (!name) throw new InputError("the provider has no resource types or data sources");
  const stranger = only?.find((type) => !types.includes(type));
  if (stranger !== undefined) throw new InputError(`the ${name} provider has no type ${stranger}`);

  const settings = blockFromWire(schemas.provider?.block);
  const identities = await subject.ask("identities", {});
  const functions = Object.entries(schemas.functions ?? {}).map(([name, wire]) => [name, functionFromWire(wire)]);
  const configured = await configureSafely(subject, name, settings, around);
  const resources = new Map<string, ResourceModel>(schemasOf(schemas.resources, only));
  const data = new Map<string, DataModel>(schemasOf(schemas.data, only));
  const refusals = new ValidationLearner(subject);
  const unanswered: { type: string; reason: string }[] = [];
  let done = 0;
  await inParallel([...resources], async ([type, { schema = {} }]) => {
    const validation = await refusals.learn("validateResource", type, schema);
    const { facts, reason } = configured ? await learnResource(subject, type, schema, validation) : {};
    if (reason !== undefined) unanswered.push({ type, reason });
    const identity = identities.resources?.[type]?.attributes.map(({ name }) => name).sort();
    resources.set(type, { ...facts, ...(identity && { identity }), ...(validation && { validation }), schema });
    onProgress?.(++done, resources.size + data.size);
  });
  await inParallel([...data], async ([type, { schema = {} }]) => {
    const validation = await refusals.learn("validateData", type, schema);
    if (validation) data.set(type, { validation, schema });
    onProgress?.(++done, resources.size + data.size);
  });
  const model: Model = {
    version: MODEL_VERSION,
    providers: { [name]: { version, functions: Object.fromEntries(functions.sort()), schema: settings } },
    resources: Object.fromEntries(resources),
    data: Object.fromEntries(data),
    ephemeral: Object.fromEntries(schemasOf(schemas.ephemeral, only)),
  };
  return { name, model, configured, unanswered: unanswered.sort((a, b) => (a.type < b.type ? -1 : 1)) };
}
