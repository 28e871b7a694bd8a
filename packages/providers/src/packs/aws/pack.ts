import { entryOf } from "../../knowledge/model.js";
import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";
import { lookup, POLICY_DOCUMENT } from "./data-source.js";
import { packedResource } from "./resource.js";
import { COMPUTE } from "./values/compute.js";
import { LOOKUPS } from "./values/lookups.js";
import { NETWORK } from "./values/network.js";
import { SECURITY } from "./values/security.js";
import { STORAGE } from "./values/storage.js";
import type { ShapesByType } from "./values/vocabulary.js";

export const SHAPES: ShapesByType = { ...NETWORK, ...COMPUTE, ...SECURITY, ...STORAGE };

export const AWS_PACK: Pack = learnedPack("aws", {
  resource: (type, model) => packedResource(model, entryOf(SHAPES, type)),
  data(type, model) {
    if (type === "aws_iam_policy_document") return { model, behaviour: POLICY_DOCUMENT };
    return { model, behaviour: lookup(type, entryOf(LOOKUPS, type), entryOf(SHAPES, type)) };
  },
  ephemeral: (type, model) => ({ model, behaviour: lookup(type, entryOf(LOOKUPS, type)) }),
});
