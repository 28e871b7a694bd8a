import type { SourceRange } from "../../diagnostics.js";
import type { Attribute, Body } from "../../syntax/ast.js";
import type { BlockSchema } from "../../values/schema.js";
import type { Provisioner } from "../module.js";
import { CONNECTION_SCHEMA, PROVISIONER_SCHEMAS } from "../provisioner-schemas.js";
import type { ModuleView, Place } from "./module-view.js";

function bodyOf(attributes: ReadonlyMap<string, Attribute>, range: SourceRange): Body {
  return { kind: "native", attributes, blocks: [], range };
}

export function validateProvisioner(provisioner: Provisioner, view: ModuleView, place: Place): void {
  const { type, connection, range } = provisioner;
  view.decode(bodyOf(provisioner.arguments, range), PROVISIONER_SCHEMAS.get(type) as BlockSchema, place);
  if (connection.size > 0) view.decode(bodyOf(connection, range), CONNECTION_SCHEMA, place);
}
