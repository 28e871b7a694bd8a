import { InputError } from "@tfsim/core/diagnostics.js";
import { type BlockJson, MODEL_VERSION, type Model, type ResourceModel } from "../knowledge/model.js";
import type { Schemas } from "../plugin/messages.js";
import { packPlain } from "../plugin/msgpack.js";
import { blockFromWire } from "../plugin/schemas.js";
import { configFrom } from "./draft.js";
import { rootOf } from "./field.js";
import { learnResource } from "./learn-resource.js";
import { safeSettings } from "./safeguards.js";
import { Samples } from "./samples.js";
import { errorsIn, type Subject, wordsOf } from "./subject.js";

export interface LearnOptions {
  /** The types to learn. The default is all. */
  readonly only?: readonly string[];
  /** A file with nothing in it, to stand in for the user's own settings. */
  readonly emptyFile: string;
  onProgress?(done: number, total: number): void;
}

export interface Lesson {
  readonly name: string;
  readonly model: Model;
  /** Whether it was safe to configure the provider. If not, the model holds schemas alone. */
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

async function configureSafely(subject: Subject, name: string, schema: BlockJson, emptyFile: string): Promise<boolean> {
  const settings = safeSettings(name, schema, emptyFile);
  if (!settings) return false;
  const config = packPlain(configFrom(rootOf(schema), settings, new Samples()));
  const [refusal] = errorsIn(await subject.configure({ terraformVersion: "1.15.0", config }));
  if (refusal) throw new InputError(`the provider would not be configured: ${wordsOf(refusal)}`);
  return true;
}

export async function learnProvider(subject: Subject, { only, emptyFile, onProgress }: LearnOptions): Promise<Lesson> {
  const schemas = await subject.ask("schemas", {});
  const [refusal] = errorsIn(schemas);
  if (refusal) throw new InputError(`the provider would not give its schemas: ${wordsOf(refusal)}`);
  const types = typesIn(schemas);
  const name = types[0]?.split("_")[0];
  if (!name) throw new InputError("the provider has no resource types or data sources");
  const stranger = only?.find((type) => !types.includes(type));
  if (stranger !== undefined) throw new InputError(`the ${name} provider has no type ${stranger}`);

  const settings = blockFromWire(schemas.provider?.block);
  const configured = await configureSafely(subject, name, settings, emptyFile);
  const described = schemasOf(schemas.resources, only);
  const resources = new Map<string, ResourceModel>(described);
  const unanswered: { type: string; reason: string }[] = [];
  for (const [done, [type, { schema }]] of configured ? described.entries() : []) {
    const { facts, reason } = await learnResource(subject, type, schema);
    if (reason !== undefined) unanswered.push({ type, reason });
    resources.set(type, { ...facts, schema });
    onProgress?.(done + 1, described.length);
  }
  const model: Model = {
    version: MODEL_VERSION,
    providers: { [name]: { schema: settings } },
    resources: Object.fromEntries(resources),
    data: Object.fromEntries(schemasOf(schemas.data, only)),
    ephemeral: Object.fromEntries(schemasOf(schemas.ephemeral, only)),
  };
  return { name, model, configured, unanswered };
}
