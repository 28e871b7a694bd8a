// What the `resource_id` of an Application Auto Scaling target names.
import type { RelationModel } from "../../../knowledge/rule-language.js";
import { lastPart, to } from "./rules.js";

export const SCALED_SERVICE: RelationModel = {
  ...to("ecs_service", { name: { of: "resource_id", match: "^service/[^/]+/(.+)" } }),
  where: { at: lastPart("other.cluster"), equals: { of: "resource_id", match: "^service/([^/]+)/" } },
};

export const SCALED_TABLE: RelationModel = to("dynamodb_table", {
  name: { of: "resource_id", match: "^table/([^/]+)$" },
});
