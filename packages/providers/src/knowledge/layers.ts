import type { DataModel, ResourceModel } from "./model.js";

/** Any kind of type's model. */
export type AnyModel = ResourceModel & DataModel;

/** `upper` laid over `lower`. Defaults, computed values and references merge by path; other keys replace. */
export function layered(lower: AnyModel = {}, upper: AnyModel | undefined): AnyModel {
  if (!upper) return lower;
  return {
    ...lower,
    // Whoever lists what replaces has decided the rest.
    ...(upper.force_new && { undecided: undefined }),
    ...upper,
    defaults: { ...lower.defaults, ...upper.defaults },
    computed: { ...lower.computed, ...upper.computed },
    references: { ...lower.references, ...upper.references },
  };
}
