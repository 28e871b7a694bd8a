// The `terraform` block. Only `required_providers` matters to a simulation; the rest is checked and set aside.

import { evaluateConstant } from "../../eval/constant.js";
import type { Label } from "../../labels.js";
import type { Attribute, Block, Expression } from "../../syntax/ast.js";
import { readAttributes, readPartOfBody } from "../../syntax/body.js";
import { shapeOf } from "../../syntax/shape.js";
import { asList, asMap, withoutTemplates } from "../../syntax/static.js";
import { impliedSource, parseProviderName } from "../provider-names.js";
import { readProviderReference } from "./meta-arguments.js";
import { checkLocalName, isProviderName } from "./provider.js";
import type { Reader } from "./reader.js";
import { checkVersionConstraint } from "./version.js";

const ARGUMENTS = ["required_version", "experiments", "language"];
const BLOCKS = { backend: ["type"], cloud: [], required_providers: [], provider_meta: ["provider"] };
const SHAPES = {
  terraform: shapeOf({ optional: ARGUMENTS, blocks: BLOCKS }),
  opentofu: shapeOf({ optional: ARGUMENTS, blocks: { ...BLOCKS, encryption: [] } }),
};

export interface Requirement {
  /** `NAMESPACE/TYPE` */
  readonly source: string;
  readonly version: string | undefined;
  /** Each `NAME.ALIAS` that callers must pass. */
  readonly aliases: readonly string[];
}

function readSource(expression: Expression, reader: Reader): string | undefined {
  const source = reader.constant(expression);
  if (typeof source !== "string") return reader.error("invalid-source", "source must be a string.", expression.range);
  const refuse = (label: Label): undefined =>
    reader.error(label, "A provider's source is [HOST/]NAMESPACE/TYPE.", expression.range);
  const parts = source.toLowerCase().split("/");
  const [type, namespace] = parts.toReversed() as [string, string?];
  if (parts.length > 3 || parts.includes("")) return refuse("invalid-provider-source-string");
  if (!isProviderName(type) || type.startsWith("terraform-")) return refuse("invalid-provider-type");
  if (namespace !== undefined && !isProviderName(namespace)) return refuse("invalid-provider-namespace");
  return `${namespace ?? "hashicorp"}/${type}`;
}

function readAliases(name: string, expression: Expression, reader: Reader): string[] {
  const items = asList(expression) ?? [expression];
  return items.flatMap((item) => {
    const alias = readProviderReference(item, reader);
    if (item !== expression && (alias === undefined || parseProviderName(alias).name === name)) return alias ?? [];
    const label = item === expression ? "invalid-expression" : "invalid-configuration-aliases-value";
    return reader.error(label, `Write a list such as [${name}.ALIAS].`, item.range) ?? [];
  });
}

function readRequirement({ name, nameRange, value }: Attribute, reader: Reader): Requirement {
  checkLocalName(name, nameRange, reader);
  let source = impliedSource(name);
  let version: string | undefined;
  let aliases: string[] = [];
  const refuse = ({ range }: Expression): undefined => {
    const detail = "A requirement is an object with source, version and configuration_aliases.";
    return reader.error("invalid-required-providers-object", detail, range);
  };
  const items = asMap(value);
  if (value.kind === "literal" || value.kind === "group") version = checkVersionConstraint(value, reader);
  else if (!items) refuse(value);
  for (const item of items ?? []) {
    const key = reader.constant(item.key);
    if (key === "source") source = readSource(item.value, reader) ?? source;
    else if (key === "configuration_aliases") aliases = readAliases(name, item.value, reader);
    else if (key !== "version") refuse(item.key);
    else if (typeof evaluateConstant(withoutTemplates(item.value), []) === "string")
      version = checkVersionConstraint(item.value, reader);
    else reader.error("invalid-version-constraint", "version must be a string.", item.value.range);
  }
  return { source, version, aliases };
}

function readSettings(blocks: readonly Block[], reader: Reader): Block[] {
  return blocks.flatMap(({ body }) => {
    const content = reader.body(body, SHAPES[reader.dialect]);
    const version = content.attributes.get("required_version")?.value;
    if (version && checkVersionConstraint(version, reader)?.includes("-")) {
      reader.error("invalid-required-version-constraint", "It cannot name a prerelease.", version.range);
    }
    for (const { range } of reader.list(content.attributes.get("experiments"))) {
      reader.unsupported("language experiments", range);
    }
    return content.blocks;
  });
}

/** By local name. */
export function readRequirements(
  blocks: readonly Block[],
  overrides: readonly Block[],
  reader: Reader,
): Map<string, Requirement> {
  const settings = readSettings(blocks, reader);
  const duplicate = reader.label("duplicate-backend-configuration-block", "duplicate-backend-configuration");
  const backend = reader.single(settings, "backend", duplicate);
  if (backend && settings.some(({ type }) => type === "cloud")) {
    const label = reader.label("conflicting-cloud-and-backend", "both-backend-and-cloud");
    reader.error(label, "State is kept in one place: keep one of the two blocks.", backend.range);
  }
  reader.single(settings, "required_providers", "duplicate-required-providers-configuration");
  const attributes = [...settings, ...readSettings(overrides, reader)]
    .filter(({ type }) => type === "required_providers")
    .flatMap(({ body }) => [...readAttributes(body, reader.diagnostics).values()]);
  return new Map(attributes.map((attribute) => [attribute.name, readRequirement(attribute, reader)]));
}

const BACKENDS = shapeOf({ blocks: { backend: ["type"], cloud: [] } });

export const hasBackend = (blocks: readonly Block[]): boolean =>
  blocks.some(({ body }) => readPartOfBody(body, BACKENDS, []).blocks.length > 0);

const VERSIONED = shapeOf({ optional: ["required_version"] });

export function versionConstraintIn(blocks: readonly Block[]): string | undefined {
  const written = blocks.flatMap(({ body }) => [...readPartOfBody(body, VERSIONED, []).attributes.values()]);
  const constraints = written.map(({ value }) => evaluateConstant(value, [])).filter((it) => typeof it === "string");
  return constraints.length > 0 ? constraints.join(", ") : undefined;
}
