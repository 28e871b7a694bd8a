import type { Pack } from "../../knowledge/pack.js";
import { learnedPack } from "../learned-pack.js";
import { lookup, POLICY_DOCUMENT } from "./data-source.js";
import { resourceBehaviour } from "./resource.js";

export const AWS_PACK: Pack = learnedPack("aws", {
  resource: (type, model) => ({ model, behaviour: resourceBehaviour(type) }),
  data: (type, model) => ({ model, behaviour: type === "aws_iam_policy_document" ? POLICY_DOCUMENT : lookup(type) }),
});
