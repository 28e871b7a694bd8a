import { loadModule } from "@tfsim/core/config/load.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import { templateScope } from "@tfsim/core/eval/evaluate.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { Unknown } from "@tfsim/core/values/value.js";
import { withObject } from "@tfsim/events/cloud.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { createObject, updateObject } from "@tfsim/providers/cloud/operations.js";
import { createProviders } from "@tfsim/providers/create-providers.js";
import { Refusal } from "@tfsim/providers/provider.js";
import { expect } from "vitest";

export const plain = toPlain;

export const unknownIn = (value) => value.keys.filter((name) => !isWhollyKnown(value.get(name)));

export function accepted(answer) {
  if (answer instanceof Refusal) throw new Error(`refused: ${answer.detail}`);
  return answer;
}

/** Drives providers with no engine. A body is HCL with `;` for a new line, in which `unknown` is an unknown string. */
export class Bench {
  cloud = EMPTY_WORLD.cloud;
  seed = 1;
  time = Date.UTC(2030, 5, 15, 12, 30, 45);
  settings = EMPTY_OBJECT;
  #last = 0;
  #identities = new Map();

  constructor({ files = { "main.tf": "" }, ...options } = {}) {
    const disk = memoryFiles(files);
    const { module, diagnostics } = loadModule(disk);
    expect(diagnostics).toEqual([]);
    const providers = createProviders({ module, files: disk, ...options });
    this.provider = (type) => providers(sourceOf(module, type.split("_")[0]));
  }

  managed(type) {
    return this.provider(type).managed(type);
  }

  decode(schema, body) {
    const diagnostics = [];
    const parsed = parseFile({ name: "body.tf", text: body.replaceAll("; ", "\n") }, diagnostics);
    const scope = templateScope({ dialect: "terraform" }, new Map([["unknown", new Unknown("string")]]));
    const value = decodeBody(parsed, schema, scope, diagnostics);
    expect(diagnostics.map(({ detail }) => detail)).toEqual([]);
    return value;
  }

  request(object = ++this.#last) {
    return { cloud: this.cloud, object, seed: this.seed, time: this.time, settings: this.settings };
  }

  plan(type, body, prior?) {
    const managed = this.managed(type);
    const config = this.decode(managed.schema, body);
    return managed.validate(config) ?? managed.plan(prior, config, this.settings);
  }

  /** Plans, applies, and puts the object in the cloud. */
  apply(type, body, prior?) {
    const planned = this.plan(type, body, prior);
    if (planned instanceof Refusal) return planned;
    const request = this.request(this.#identities.get(prior));
    const managed = this.managed(type);
    const written = prior
      ? updateObject(managed, prior, planned.value, request)
      : createObject(managed, planned.value, request);
    return written instanceof Refusal ? written : this.store(type, written.value, request.object, written.links);
  }

  store(type, value, object = ++this.#last, links = this.managed(type).links(value)) {
    this.cloud = withObject(this.cloud, object, { object, type, value, links });
    this.#identities.set(value, object);
    return value;
  }

  identityOf(value) {
    return this.#identities.get(value);
  }

  read(type, body, kind = "data") {
    const reader = this.provider(type)[kind](type);
    return reader.read(this.decode(reader.schema, body), this.request(0));
  }
}
