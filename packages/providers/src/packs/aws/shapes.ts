import { textAt } from "../../forms/attributes.js";
import type { ShapedType } from "../../forms/cloud-forms.js";
import { guess, type Shape, type Shapes, type ShapesByType } from "../../forms/shapes.js";
import { entryOf } from "../../knowledge/model.js";
import { COMPUTE } from "./values/compute.js";
import { LOOKUPS } from "./values/lookups.js";
import { NETWORK } from "./values/network.js";
import { SECURITY } from "./values/security.js";
import { STORAGE } from "./values/storage.js";

export const SHAPES: ShapesByType = { ...NETWORK, ...COMPUTE, ...SECURITY, ...STORAGE };

const NAME_PREFIX = /^(\w*(?:name|identifier)|bucket|statement_id)_prefix$/;

/** A name that is left out is made from its prefix and 26 digits, and a prefix that is left out is read from the name. */
function namingShapes(computed: readonly string[]): Shapes {
  const shapes = computed.flatMap((prefix): [string, Shape][] => {
    const name = NAME_PREFIX.exec(prefix)?.[1];
    if (!name || !computed.includes(name)) return [];
    return [
      [prefix, ({ value }) => /^(.*)\d{26}$/s.exec(textAt(value, name) ?? "")?.[1] ?? ""],
      [name, ({ value, text }) => (textAt(value, prefix) ?? "terraform-") + text("{digits:26}")],
    ];
  });
  return Object.fromEntries(shapes);
}

/** Of an object that exists outside, only the forms of its id and ARN are certain. */
function borrowed(shapes: Shapes = {}): Shapes {
  const isCertain = (name: string): boolean => name === "id" || name === "arn";
  return Object.fromEntries(
    Object.entries(shapes).map(([name, shape]) => [name, isCertain(name) ? shape : guess(shape)]),
  );
}

export function shapesOf({ type, section, computed }: ShapedType): Shapes {
  const own = entryOf(SHAPES, type);
  return {
    ...(computed.includes("region") && { region: "{place.region}" }),
    ...(computed.includes("owner_id") && { owner_id: "{place.account}" }),
    ...(section === "resources"
      ? { ...namingShapes(computed), ...own }
      : { ...borrowed(own), ...entryOf(LOOKUPS, type) }),
  };
}
