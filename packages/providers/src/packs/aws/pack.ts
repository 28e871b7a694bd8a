import { packagePath } from "@tfsim/core/package-path.js";
import { entryOf } from "../../knowledge/model.js";
import type { Pack } from "../../knowledge/pack.js";
import { Archive } from "./archive.js";
import { lookup, POLICY_DOCUMENT } from "./data-source.js";
import { COMPUTE } from "./facts/compute.js";
import type { FactsByType } from "./facts/facts.js";
import { LOOKUPS } from "./facts/lookups.js";
import { NETWORK } from "./facts/network.js";
import { SECURITY } from "./facts/security.js";
import { STORAGE } from "./facts/storage.js";
import { packedResource } from "./resource.js";

export const FACTS: FactsByType = { ...NETWORK, ...COMPUTE, ...SECURITY, ...STORAGE };

let archive: Archive | undefined;

function learned(): Archive {
  archive ??= new Archive(packagePath("assets/aws.pack"));
  return archive;
}

/** It is not exhaustive, since every release of the provider adds types. */
export const AWS_PACK: Pack = {
  provider: () => learned().entry("providers", "aws") ?? {},
  resource(type) {
    const model = learned().entry("resources", type);
    return model && packedResource(model, entryOf(FACTS, type));
  },
  data(type) {
    const model = learned().entry("data", type);
    if (!model) return undefined;
    if (type === "aws_iam_policy_document") return { model, behaviour: POLICY_DOCUMENT };
    return { model, behaviour: lookup(type, entryOf(LOOKUPS, type), entryOf(FACTS, type)?.values) };
  },
  ephemeral(type) {
    const model = learned().entry("ephemeral", type);
    return model && { model, behaviour: lookup(type, entryOf(LOOKUPS, type)) };
  },
};
