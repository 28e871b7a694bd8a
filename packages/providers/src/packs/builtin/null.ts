import { NULL } from "@tfsim/core/values/value.js";
import type { Pack } from "../../knowledge/pack.js";
import {
  computed,
  deciding,
  defaulted,
  differsBeyondNulls,
  IN_STATE,
  optional,
  packOf,
  REALISTIC,
  STRING_MAP,
} from "./define.js";

const LARGE_NUMBER = "4{digits:18}";

export const nullPack = (): Pack =>
  packOf({
    version: "3.3.0",
    resources: {
      null_resource: {
        model: {
          schema: { attributes: { id: computed(), triggers: optional(STRING_MAP) } },
          force_new: ["triggers"],
          computed: { id: LARGE_NUMBER },
        },
        behaviour: { ...IN_STATE, replaces: (_, before, after) => differsBeyondNulls(before, after) },
      },
    },
    data: {
      null_data_source: {
        model: {
          schema: {
            attributes: {
              id: computed(),
              has_computed_default: defaulted(),
              inputs: optional(STRING_MAP),
              outputs: computed(STRING_MAP),
              random: computed(),
            },
          },
          defaults: { has_computed_default: "default" },
          computed: { id: "static", random: LARGE_NUMBER },
        },
        behaviour: { ...REALISTIC, read: (planned) => deciding(planned, { outputs: planned.get("inputs") ?? NULL }) },
      },
    },
  });
