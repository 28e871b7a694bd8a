// `moved`, `removed` and `import`: the blocks that name objects by address.

import { type Address, type InstanceKey, parseAddress } from "../../addresses.js";
import type { Label } from "../../labels.js";
import type { Block, Expression, Step } from "../../syntax/ast.js";
import { shapeOf } from "../../syntax/shape.js";
import { asNative } from "../../syntax/static.js";
import type { Import, Moved, Removed } from "../module.js";
import { literalKey, readProviderReference } from "./meta-arguments.js";
import { readProvisioners } from "./provisioner.js";
import type { Reader } from "./reader.js";

interface WrittenAddress {
  /** Without keys. */
  readonly address: Address;
  /** The key written after each module step, then after the resource. */
  readonly keys: readonly (Expression | undefined)[];
}

function flatten(expression: Expression): { root: string; steps: readonly Step[] } | undefined {
  if (expression.kind === "traversal") return expression;
  if (expression.kind !== "access") return undefined;
  const source = flatten(expression.source);
  return source && { root: source.root, steps: [...source.steps, ...expression.steps] };
}

function readWrittenAddress(
  expression: Expression,
  reader: Reader,
  label: Label = "invalid-expression",
): WrittenAddress | undefined {
  const { range } = expression;
  const written = flatten(asNative(expression));
  if (!written) return reader.error(label, "Write an address here, without quotes.", range);
  const keys: (Expression | undefined)[] = [];
  let text = written.root;
  for (const step of written.steps) {
    text += step.kind === "attribute" ? `.${step.name}` : step.kind === "splat" ? "[*]" : `[${keys.length}]`;
    if (step.kind === "index") keys.push(step.key);
    if (step.kind === "key") keys.push({ kind: "literal", value: step.key, range: step.range });
  }
  // Each key stands in the text as its position in `keys`.
  const address = parseAddress(text);
  if (!address) return reader.error("invalid-address", "An address is [module.NAME.]TYPE.NAME or module.NAME.", range);
  const steps = address.resource ? [...address.module, address.resource] : address.module;
  return {
    address: withKeys(address, []),
    keys: steps.map(({ key }) => (key === undefined ? key : keys[Number(key)])),
  };
}

export function withKeys({ module, resource }: Address, keys: readonly InstanceKey[]): Address {
  const steps = module.map(({ name }, index) => ({ name, key: keys[index] }));
  return resource ? { module: steps, resource: { ...resource, key: keys[module.length] } } : { module: steps };
}

export function readAddress(expression: Expression | undefined, reader: Reader): Address | undefined {
  const written = expression && readWrittenAddress(expression, reader);
  if (!written) return undefined;
  const keys = written.keys.map((key) => {
    if (!key) return undefined;
    if (key.kind !== "literal") return reader.error("invalid-expression", "A key cannot be computed here.", key.range);
    const literal = literalKey(key.value);
    if (typeof literal === "string" || Number.isInteger(literal)) return literal;
    return reader.error("invalid-address", "A key is a string or a whole number.", key.range);
  });
  return withKeys(written.address, keys);
}

const MOVED = shapeOf({ required: ["from", "to"] });

export function readMoved({ body, range }: Block, reader: Reader): Moved | undefined {
  const { attributes } = reader.body(body, MOVED);
  const from = readAddress(attributes.get("from")?.value, reader);
  const to = readAddress(attributes.get("to")?.value, reader);
  if (!from || !to) return undefined;
  if (!from.resource === !to.resource) return { range, from, to };
  return reader.error("invalid-moved-addresses", "A resource cannot move to a module, nor the other way.", range);
}

const REMOVED = shapeOf({ required: ["from"], blocks: { lifecycle: [], connection: [], provisioner: ["type"] } });
const REMOVED_LIFECYCLE = shapeOf({ optional: ["destroy"] });

export function readRemoved({ body, range }: Block, reader: Reader): Removed | undefined {
  const content = reader.body(body, REMOVED);
  const written = content.attributes.get("from")?.value;
  const from = readAddress(written, reader);
  if (!written || !from) return undefined;
  const refuseKeys = (kind: string): undefined => {
    const label = reader.label(["instance-keys-not-allowed", kind], ["instance-address-with-keys-not-allowed", kind]);
    return reader.error(label, "Name the whole block, and not one instance.", written.range);
  };
  if (from.module.some(({ key }) => key !== undefined)) refuseKeys("Module");
  else if (from.resource?.key !== undefined) refuseKeys("Resource");
  else if (from.resource?.mode === "data") {
    const label = reader.label("data-source-address-not-allowed", "data-source-address-is-not-allowed");
    reader.error(label, "Deleting a data block is enough.", written.range);
  }
  const provisioners = readProvisioners(content, reader);
  for (const provisioner of provisioners.filter(({ when }) => when !== "destroy" || !from.resource)) {
    const label = reader.label("invalid-provisioner-block", [
      "invalid-removed-block",
      from.resource ? ".provisioner" : "",
    ]);
    const at = reader.isOpenTofu && !from.resource ? range : provisioner.range;
    reader.error(label, "Only a removed resource has provisioners, and they need when = destroy.", at);
  }
  const lifecycle = reader.single(content.blocks, "lifecycle");
  const destroy = lifecycle && reader.bool(reader.body(lifecycle.body, REMOVED_LIFECYCLE).attributes.get("destroy"));
  return { range, from, destroy: destroy ?? !reader.isOpenTofu, provisioners };
}

const IMPORT = {
  terraform: shapeOf({ required: ["to"], optional: ["id", "identity", "for_each", "provider"] }),
  opentofu: shapeOf({ required: ["to", "id"], optional: ["for_each", "provider"] }),
};

export function readImport({ body, range }: Block, reader: Reader): Import | undefined {
  const { attributes } = reader.body(body, IMPORT[reader.dialect]);
  const [to, id, identity, forEach, provider] = ["to", "id", "identity", "for_each", "provider"].map(
    (name) => attributes.get(name)?.value,
  );
  if (provider) readProviderReference(provider, reader);
  if (!id === !identity && !reader.isOpenTofu) {
    reader.error("invalid-import-block", "An import needs either id or identity, and not both.", range);
  }
  const written =
    to && readWrittenAddress(to, reader, reader.label("invalid-expression", "invalid-import-address-expression"));
  if (!to || !written) return undefined;
  const { module, resource } = written.address;
  if (resource?.mode === "managed")
    return { range, to: { module, resource }, toRange: to.range, keys: written.keys, id, identity, forEach };
  const label: Label = resource
    ? reader.label("invalid-import-address", "import-target-does-not-exist")
    : "invalid-address";
  return reader.error(label, "Only a managed resource can be imported.", to.range);
}
