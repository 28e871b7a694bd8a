import { packagePath } from "@tfsim/core/package-path.js";

export const CONFORMANCE = packagePath("conformance");

/** Load options for the small providers that the recorded cases use. */
export const LAB = { schema: `${CONFORMANCE}/lab-schema.json`, model: `${CONFORMANCE}/lab-model.json` };
