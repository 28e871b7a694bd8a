import { crypto } from "@tfsim/core/lazy-libraries.js";
import { withAttributes } from "@tfsim/core/values/build.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, Unknown } from "@tfsim/core/values/value.js";
import type { Cloud } from "@tfsim/events/world.js";
import { liveObjectOf } from "../../answers/live-object.js";
import { textAt } from "../../forms/attributes.js";
import { fittedValue, mapValues } from "../../generic/values.js";
import type { ReadBehaviour } from "../../knowledge/pack.js";
import { Refusal } from "../../provider.js";
import { policyDocument } from "./policy-document.js";

export const POLICY_DOCUMENT: ReadBehaviour = {
  isDerived: true,
  realistic: () => true,
  read(planned) {
    const document = policyDocument(planned);
    if (document instanceof Refusal) return document;
    const id = String(crypto().createHash("sha256").update(document.json).digest().readUInt32BE());
    return withAttributes(planned, { ...document, id, version: textAt(planned, "version") ?? "2012-10-17" });
  },
};

/** A lookup by id tells of the live object, if the simulation has it. Any other object is taken to exist outside. */
function withLiveValues(type: string, planned: Mapping, cloud: Cloud): Mapping {
  const live = liveObjectOf(type, planned, cloud);
  if (!live) return planned;
  return mapValues(planned, (value, position) => {
    const held = live.get(planned.keys[position] ?? "");
    return value instanceof Unknown && held !== undefined
      ? (fittedValue(unmarkDeep(held), value.type) ?? value)
      : value;
  });
}

export const lookup = (type: string): ReadBehaviour => ({
  read: (planned, { cloud }) => withLiveValues(type, planned, cloud),
});
