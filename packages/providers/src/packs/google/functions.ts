import { invalidArgument } from "@tfsim/core/functions/call-error.js";
import { type FunctionDefinition, type FunctionTable, onString } from "@tfsim/core/functions/definition.js";

const extracting = (parameter: string, pattern: RegExp, wanted: string): FunctionDefinition =>
  onString(parameter, (text) => {
    const found = pattern.exec(text)?.[1];
    if (found === undefined) throw invalidArgument(0, `it must have the form ${wanted}`);
    return found;
  });

const after = (collection: string): FunctionDefinition =>
  extracting("id", new RegExp(`${collection}/([^/]+)/`), `…${collection}/NAME/…`);

export const googleFunctions = (): FunctionTable => ({
  location_from_id: after("locations"),
  name_from_id: extracting("id", /\/([^/]+)$/, "…/NAME"),
  project_from_id: after("projects"),
  region_from_id: after("regions"),
  region_from_zone: extracting("zone", /^([^-]*-.*)-[^-]*$/s, "AREA-REGION-ZONE"),
  zone_from_id: after("zones"),
});
