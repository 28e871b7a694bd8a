import type { Attribute } from "../../syntax/ast.js";
import type { BlockSchema } from "../../values/schema.js";
import type { Provisioner } from "../module.js";
import { CONNECTION_SCHEMA, PROVISIONER_SCHEMAS } from "../provisioner-schemas.js";
import type { ExpressionPlace, ModuleView } from "./module-view.js";

export function validateProvisioner(provisioner: Provisioner, view: ModuleView, place: ExpressionPlace): void {
  const { type, range } = provisioner;
  const decode = (attributes: ReadonlyMap<string, Attribute>, schema: BlockSchema): void => {
    view.decode({ kind: "native", attributes, blocks: [], range }, schema, place);
  };
  decode(provisioner.arguments, PROVISIONER_SCHEMAS.get(type) as BlockSchema);
  decode(provisioner.connection, CONNECTION_SCHEMA);
}
