import { textOf } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import type { Attribute, Block, Body, Traversal } from "../../syntax/ast.js";
import { readPartOfBody } from "../../syntax/body.js";
import { type Content, shapeOf } from "../../syntax/shape.js";
import { asKeyword, asQuotedTraversal } from "../../syntax/static.js";
import { freeTraversals } from "../../syntax/walk.js";
import type { BlockSchema } from "../../values/schema.js";
import type { Provisioner } from "../module.js";
import { CONNECTION_SCHEMA, PROVISIONER_SCHEMAS } from "../provisioner-schemas.js";
import { ownBody } from "./meta-arguments.js";
import type { Reader } from "./reader.js";

const META = shapeOf({ optional: ["when", "on_failure"], blocks: { connection: [], _: [] } });

const REQUIRED = new Map([
  ["local-exec", "command"],
  ["file", "destination"],
]);

type Arguments = ReadonlyMap<string, Attribute>;

const RETIRED = ["chef", "habitat", "puppet", "salt-masterless"];

/** The first keyword is the default. */
function readKeyword<T extends string>(attribute: Attribute | undefined, keywords: [T, T], reader: Reader): T {
  if (!attribute) return keywords[0];
  const { name, value } = attribute;
  const written = asKeyword(asQuotedTraversal(value) ?? value);
  return (
    keywords.find((keyword) => keyword === written) ??
    reader.error(["invalid-keyword", name], `${name} is either ${keywords.join(" or ")}.`, value.range) ??
    keywords[0]
  );
}

function readArguments(body: Body, schema: BlockSchema, required: string | undefined, reader: Reader): Arguments {
  const shape = shapeOf({ optional: [...schema.attributes.keys()], required: required ? [required] : [] });
  return reader.body(body, shape).attributes;
}

function readConnection(blocks: readonly Block[], needsHost: boolean, reader: Reader): Arguments {
  const block = reader.single(blocks, "connection");
  return block ? readArguments(block.body, CONNECTION_SCHEMA, needsHost ? "host" : undefined, reader) : new Map();
}

function outlivesConfiguration({ root, steps: [step] }: Traversal, reader: Reader): boolean {
  const name = step?.kind === "attribute" ? step.name : undefined;
  if (root === "count") return name === "index";
  if (root === "each") return name === "key" || (name === "value" && reader.eachValueOnDestroy);
  return root === "self" || root === "path" || root === "terraform" || (root === "tofu" && reader.isOpenTofu);
}

function checkDestroyReferences(attributes: Iterable<Attribute>, reader: Reader): void {
  for (const { value } of attributes) {
    const outside = freeTraversals(value).find((traversal) => !outlivesConfiguration(traversal, reader));
    if (!outside) continue;
    const detail = `A destroy provisioner may read only self, count.index and each.key, not ${textOf(outside.range)}.`;
    reader.error("invalid-reference-from-destroy-provisioner", detail, value.range);
  }
}

/** The `provisioner` blocks of a resource or a `removed` block. */
export function readProvisioners({ blocks }: Content, reader: Reader): Provisioner[] {
  if (!blocks.some(({ type }) => type === "provisioner")) return [];
  const shared = readConnection(blocks, true, reader);
  const provisioners = blocks.flatMap(({ type: blockType, labels, body, range }): Provisioner[] => {
    if (blockType !== "provisioner") return [];
    const type = labels[0] as string;
    const schema = PROVISIONER_SCHEMAS.get(type);
    if (!schema) {
      const label: Label = RETIRED.includes(type)
        ? ["provisioner-removed", type]
        : "missing-required-provisioner-plugin";
      reader.error(label, `The provisioners are ${[...PROVISIONER_SCHEMAS.keys()].join(", ")}.`, range);
      return [];
    }
    const content = readPartOfBody(body, META, reader.diagnostics);
    const when = readKeyword(content.attributes.get("when"), ["create", "destroy"], reader);
    const onFailure = readKeyword(content.attributes.get("on_failure"), ["fail", "continue"], reader);
    const attributes = readArguments(ownBody(content, reader), schema, REQUIRED.get(type), reader);
    const own = readConnection(content.blocks, shared.size === 0, reader);
    if (when === "destroy") checkDestroyReferences([...attributes.values(), ...own.values()], reader);
    return [{ range, type, when, onFailure, arguments: attributes, connection: new Map([...shared, ...own]) }];
  });
  if (provisioners.some(({ when }) => when === "destroy")) checkDestroyReferences(shared.values(), reader);
  return provisioners;
}
