import type { Pack } from "../../knowledge/pack.js";
import { computed, optional, packOf, required, STRING_LIST, STRING_MAP } from "./define.js";

// No program is run and no request is made. Answers are invented, in the shape in which the module reads them.

export const externalPack = (): Pack =>
  packOf({
    data: {
      external: {
        model: {
          schema: {
            attributes: {
              id: computed(),
              program: required(STRING_LIST),
              query: optional(STRING_MAP),
              result: computed(STRING_MAP),
              working_dir: optional(),
            },
          },
          computed: { id: "-" },
        },
      },
    },
  });

export const httpPack = (): Pack => ({
  ...packOf({ data: { http: { model: { computed: { id: "{url}", status_code: 200 } } } } }),
  exhaustive: false,
});
