import { packagePath } from "@tfsim/core/package-path.js";
import type { DataModel, ResourceModel, TypeModel } from "../knowledge/model.js";
import type { Pack, PackedType, ReadBehaviour, ResourceBehaviour } from "../knowledge/pack.js";
import { Archive } from "./archive.js";

type Addition<M extends TypeModel, B> = (type: string, learned: M) => PackedType<M, B>;

/** What a pack adds to each type that its provider's binary told of. */
export interface Additions {
  readonly resource?: Addition<ResourceModel, ResourceBehaviour>;
  readonly data?: Addition<DataModel, ReadBehaviour>;
  readonly ephemeral?: Addition<TypeModel, ReadBehaviour>;
}

function added<M extends TypeModel, B>(type: string, model: M | undefined, add: Addition<M, B> | undefined) {
  return model && (add?.(type, model) ?? { model });
}

/** The pack in `assets/NAME.pack`, which is opened when first asked. Every release adds types, so it is not exhaustive. */
export function learnedPack(name: string, additions: Additions = {}): Pack {
  let opened: Archive | undefined;
  const archive = (): Archive => {
    opened ??= new Archive(packagePath(`assets/${name}.pack`));
    return opened;
  };
  return {
    provider: () => archive().entry("providers", name) ?? {},
    resource: (type) => added(type, archive().entry("resources", type), additions.resource),
    data: (type) => added(type, archive().entry("data", type), additions.data),
    ephemeral: (type) => added(type, archive().entry("ephemeral", type), additions.ephemeral),
  };
}
