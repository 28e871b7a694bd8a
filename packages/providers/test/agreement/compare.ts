import { readFileSync } from "node:fs";
import { loadModule } from "@tfsim/core/config/load.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { createProviders } from "@tfsim/providers/create-providers.js";
import { errorsIn, wordsOf } from "@tfsim/providers/learn/questioned-provider.js";
import { packFor } from "@tfsim/providers/packs/packs.js";
import { CAPABILITIES } from "@tfsim/providers/plugin/messages.js";
import { packPlain } from "@tfsim/providers/plugin/msgpack.js";
import { unpackValue } from "@tfsim/providers/plugin/values.js";
import { BodyMaker, wireBody } from "./bodies.js";

const providers = createProviders({ module: loadModule(memoryFiles({ "main.tf": "" })).module });
const managed = (type) => providers(`hashicorp/${type.split("_")[0]}`).managed(type);
const packed = (type, body) => packPlain(wireBody(managed(type).schema, body));

export function refusalOf(type, body) {
  const { schema, validate } = managed(type);
  return validate(unpackValue(packed(type, body), impliedType(schema)));
}

/**
 * Has a real provider judge new bodies, until it has accepted half of `count` and refused half. Four in five are of
 * the types that public modules use most, and the rest of any type.
 */
export async function judgedBodies(subject, name, seed, count) {
  const common = JSON.parse(readFileSync("packages/providers/test/agreement/common-types.json", "utf8"))[name];
  const all = Object.keys((await subject.ask("schemas", {})).resources).sort();
  const maker = new BodyMaker(seed);
  const [accepted, refused] = [[], []];
  while (accepted.length + refused.length < count) {
    const type = maker.pick(maker.draws.below(5) > 0 ? common : all);
    const { validation } = packFor(`hashicorp/${name}`, undefined).resource(type).model;
    const body = maker.body(managed(type).schema, validation);
    const complaints = errorsIn(
      await subject.ask("validateResource", { type, config: packed(type, body), capabilities: CAPABILITIES }),
    );
    const kept = complaints.length > 0 ? refused : accepted;
    if (kept.length < count / 2)
      kept.push({ type, body, isRefused: kept === refused, complaints: complaints.map(wordsOf) });
  }
  return [...accepted, ...refused];
}
