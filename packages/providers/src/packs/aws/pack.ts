import { entryOf } from "../../knowledge/model.js";
import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";
import { lookup, POLICY_DOCUMENT } from "./data-source.js";
import { COMPUTE } from "./facts/compute.js";
import type { FactsByType } from "./facts/facts.js";
import { LOOKUPS } from "./facts/lookups.js";
import { NETWORK } from "./facts/network.js";
import { SECURITY } from "./facts/security.js";
import { STORAGE } from "./facts/storage.js";
import { packedResource } from "./resource.js";

export const FACTS: FactsByType = { ...NETWORK, ...COMPUTE, ...SECURITY, ...STORAGE };

export const AWS_PACK: Pack = learnedPack("aws", {
  resource: (type, model) => packedResource(model, entryOf(FACTS, type)),
  data(type, model) {
    if (type === "aws_iam_policy_document") return { model, behaviour: POLICY_DOCUMENT };
    return { model, behaviour: lookup(type, entryOf(LOOKUPS, type), entryOf(FACTS, type)?.values) };
  },
  ephemeral: (type, model) => ({ model, behaviour: lookup(type, entryOf(LOOKUPS, type)) }),
});
