import type { SourceRange } from "../../diagnostics.js";
import type { Block } from "../../syntax/ast.js";
import { readPartOfBody } from "../../syntax/body.js";
import { shapeOf } from "../../syntax/shape.js";
import type { ProviderBlock } from "../module.js";
import { ownBody, rejectReserved } from "./meta-arguments.js";
import { type Declaration, mergedBody, type Reader } from "./reader.js";
import { checkVersionConstraint } from "./version.js";

const RESERVED = ["count", "depends_on", "for_each", "source"];
const SHAPE = shapeOf({ optional: ["alias", "version", ...RESERVED], blocks: { _: [], lifecycle: [], locals: [] } });

/** A provider's type, namespace or local name. */
export function isProviderName(name: string): boolean {
  return /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name);
}

export function checkLocalName(name: string, range: SourceRange, reader: Reader): void {
  if (isProviderName(name) && name === name.toLowerCase()) return;
  const detail = `${JSON.stringify(name)} must be lower-case letters and digits, with single dashes between them.`;
  reader.error("invalid-provider-local-name", detail, range);
}

export function aliasOf({ body }: Block, reader: Reader): string | undefined {
  return reader.string(readPartOfBody(body, SHAPE, []).attributes.get("alias"));
}

export function readProvider(block: Declaration, reader: Reader): ProviderBlock {
  const { labels, range } = block;
  const name = labels[0] as string;
  checkLocalName(name, range, reader);
  const content = readPartOfBody(mergedBody(block), SHAPE, reader.diagnostics);
  for (const { name: argument, nameRange } of content.attributes.values()) {
    if (argument === "for_each" && reader.isOpenTofu) reader.unsupported("for_each in a provider block", nameRange);
    else if (RESERVED.includes(argument)) {
      reader.error("reserved-argument-name-in-provider-block", `A provider block cannot set ${argument}.`, nameRange);
    }
  }
  rejectReserved(content.blocks, ["lifecycle", "locals"], "provider", reader);
  const version = checkVersionConstraint(content.attributes.get("version")?.value, reader);
  const alias = aliasOf(block, reader);
  if (alias !== undefined) reader.checkName(alias, "invalid-provider-configuration-alias", range);
  return { range, name, alias, version, body: ownBody(content, reader) };
}
