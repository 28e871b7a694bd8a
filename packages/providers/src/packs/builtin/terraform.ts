import { object } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { unknownNotNull } from "@tfsim/core/values/refine.js";
import { NULL, Null, Unknown } from "@tfsim/core/values/value.js";
import type { Pack } from "../../knowledge/pack.js";
import { computed, deciding, IN_STATE, optional, packOf, type Resource, required, setting } from "./define.js";

const UNKNOWN_ID = unknownNotNull("string");

const terraformData: Resource = {
  model: {
    schema: {
      attributes: {
        id: computed(),
        input: optional("dynamic"),
        output: computed("dynamic"),
        triggers_replace: optional("dynamic"),
      },
    },
    force_new: ["triggers_replace"],
    computed: { id: "{uuid}" },
  },
  behaviour: {
    ...IN_STATE,
    plan(planned, { prior }) {
      const input = planned.get("input") ?? NULL;
      const output = new Unknown(typeOf(input));
      if (!prior) return setting(planned, { id: UNKNOWN_ID, output: input instanceof Null ? input : output });
      return identical(input, prior.get("input") ?? NULL) ? planned : setting(planned, { output });
    },
    complete: (planned) => deciding(planned, { output: planned.get("input") ?? NULL }),
    imported: (id) => object({ id }),
  },
};

/** No backend is ever read: a remote state's outputs are invented, with the names that the module reads. */
export const terraformPack = (): Pack =>
  packOf({
    resources: { terraform_data: terraformData },
    data: {
      terraform_remote_state: {
        model: {
          schema: {
            attributes: {
              backend: required(),
              config: optional("dynamic"),
              defaults: optional("dynamic"),
              outputs: computed("dynamic"),
              workspace: optional(),
            },
          },
        },
      },
    },
  });
