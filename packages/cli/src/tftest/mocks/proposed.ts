// A mock provider plans nothing of its own: it agrees to whatever Terraform proposes from the schema.
import { mapElements, mapEntries } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { elementsOf, isNull, typeOf } from "@tfsim/core/values/inspect.js";
import type { AttributeSchema, Members, Nesting } from "@tfsim/core/values/schema.js";
import { isSingle } from "@tfsim/core/values/schema.js";
import { Mapping, Null, Sequence, type Value } from "@tfsim/core/values/value.js";

interface Nested {
  readonly nesting: Nesting;
  readonly members: Members;
}

export function nestedIn({ attributes, blocks }: Members, name: string): Nested | undefined {
  const [attribute, block] = [attributes.get(name)?.nested, blocks?.get(name)];
  if (attribute) return { nesting: attribute.nesting, members: attribute };
  return block && { nesting: block.nesting, members: block.block };
}

/** Changes each object of a nested attribute or block. `key` is nothing where there is only one. */
export function mapObjects(
  value: Value,
  nesting: Nesting,
  change: (object: Mapping, key?: string | number) => Value,
): Value {
  const each = (item: Value, key?: string | number): Value => (item instanceof Mapping ? change(item, key) : item);
  return isSingle(nesting) ? each(value) : mapElements(value, each);
}

function proposedObjects({ nesting, members }: Nested, prior: Value | undefined, config: Value): Value {
  // An element of a set has no identity but its value, so it either stays as it is or is new.
  const unmatched = new Set(nesting === "set" && prior !== undefined ? elementsOf(prior) : []);
  const counterpart = (object: Mapping, key?: string | number): Value | undefined => {
    if (nesting === "set") return [...unmatched].find((old) => identical(proposed(members, old, object), old));
    if (typeof key === "number") return prior instanceof Sequence ? prior.items[key] : undefined;
    return key !== undefined && prior instanceof Mapping ? prior.get(key) : prior;
  };
  return mapObjects(config, nesting, (object, key) => {
    const old = counterpart(object, key);
    if (old !== undefined) unmatched.delete(old);
    return proposed(members, old, object);
  });
}

const keepsPrior = (attribute: AttributeSchema | undefined, written: Value): boolean =>
  attribute?.computed === true && isNull(written);

/** The configuration, with what is computed and not written kept from `prior`, and nothing that is write-only. */
export function proposed(members: Members, prior: Value | undefined, config: Mapping): Mapping {
  return mapEntries(config, (written, name) => {
    const attribute = members.attributes.get(name);
    const before = prior instanceof Mapping ? prior.get(name) : undefined;
    if (attribute?.writeOnly) return new Null(typeOf(written));
    if (keepsPrior(attribute, written)) return before ?? written;
    const nested = nestedIn(members, name);
    return nested ? proposedObjects(nested, before, written) : written;
  });
}
