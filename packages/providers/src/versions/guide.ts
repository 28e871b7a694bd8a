import type { ResourceModel } from "../knowledge/model.js";
import type { Pack, PackedType, ResourceBehaviour } from "../knowledge/pack.js";
import { Refusal } from "../provider.js";

type Resource = PackedType<ResourceModel, ResourceBehaviour>;

function withoutObjections(packed: Resource | undefined): Resource | undefined {
  const plan = packed?.behaviour?.plan;
  if (!packed || !plan) return packed;
  const lenient: typeof plan = (planned, context) => {
    const amended = plan(planned, context);
    return amended instanceof Refusal ? planned : amended;
  };
  return { ...packed, behaviour: { ...packed.behaviour, plan: lenient } };
}

/** A pack for another version of its provider: what it lacks is inferred, and no value is refused. */
export function asGuide(pack: Pack): Pack {
  return { ...pack, isGuide: true, exhaustive: false, resource: (type) => withoutObjections(pack.resource(type)) };
}
