// From a folder's top-level blocks to what they declare, with duplicates refused and overrides merged.

import { positionOf, type SourceRange } from "../diagnostics.js";
import type { Label } from "../labels.js";
import type { Block } from "../syntax/ast.js";
import { readAttributes } from "../syntax/body.js";
import { checkOverride } from "./blocks/meta-arguments.js";
import { type CallBlock, readModuleCall } from "./blocks/module-call.js";
import { readOutput } from "./blocks/output.js";
import { aliasOf, readProvider } from "./blocks/provider.js";
import type { Declaration, Reader } from "./blocks/reader.js";
import { readImport, readMoved, readRemoved } from "./blocks/refactoring.js";
import { readCheck, readResource } from "./blocks/resource.js";
import { hasBackend, type Requirement, readRequirements, versionConstraintIn } from "./blocks/settings.js";
import { readVariable } from "./blocks/variable.js";
import type { Folder } from "./folder.js";
import type { Local, Module, ProviderBlock } from "./module.js";
import { formatProviderName, impliedSource } from "./provider-names.js";
import { staticScope } from "./static-scope.js";

export interface Declarations extends Omit<Module, "calls"> {
  readonly calls: readonly CallBlock[];
}

interface Labels {
  /** Without one, the label names the type of the block and its first label. */
  readonly duplicate?: Label;
  readonly missingBase: Label;
}

const LABELS: Readonly<Record<string, Labels>> = {
  variable: {
    duplicate: "duplicate-variable-declaration",
    missingBase: "missing-base-variable-declaration-to-override",
  },
  output: { duplicate: "duplicate-output-definition", missingBase: "missing-base-output-definition-to-override" },
  module: { duplicate: "duplicate-module-call", missingBase: "missing-module-call-to-override" },
  resource: { missingBase: "missing-resource-to-override" },
  data: { missingBase: "missing-data-resource-to-override" },
  ephemeral: {
    missingBase: "missing-ephemeral-resource-to-override",
  },
  provider: {
    duplicate: "duplicate-provider-configuration",
    missingBase: "missing-base-provider-configuration-for-override",
  },
  check: { missingBase: "cannot-override-check-blocks" },
};

function alreadyDeclared(name: string, earlier: SourceRange): string {
  return `${name} is already declared at ${earlier.file.name}:${positionOf(earlier).line}.`;
}

const nothingToOverride = (name: string): string => `No other file declares a ${name} that can be overridden.`;

const ofType = <T extends Block>(blocks: readonly T[], ...types: string[]): T[] =>
  blocks.filter(({ type }) => types.includes(type));

function namedBlocks({ blocks, overrides }: Folder, reader: Reader): Declaration[] {
  const declared = new Map<string, Declaration>();
  for (const [index, block] of [...blocks, ...overrides].entries()) {
    const labels = LABELS[block.type];
    if (!labels) continue;
    const alias = block.type === "provider" ? aliasOf(block, reader) : undefined;
    const name = `${block.type} ${block.labels.concat(alias ?? []).join(".")}`;
    const base = declared.get(name);
    const isOverride = index >= blocks.length;
    if (!base && (!isOverride || (block.type === "provider" && alias === undefined))) {
      declared.set(name, { overrides: [], ...block });
    } else if (base && !isOverride) {
      const label: Label = labels.duplicate ?? ["duplicate-configuration", block.type, block.labels[0] as string];
      reader.error(label, alreadyDeclared(name, base.range), block.range);
    } else if (base && block.type !== "check") {
      checkOverride(block.body, reader);
      declared.set(name, { ...base, overrides: [...base.overrides, block.body] });
    } else reader.error(labels.missingBase, nothingToOverride(name), block.range);
  }
  return [...declared.values()];
}

function readLocals({ blocks, overrides }: Folder, reader: Reader): Map<string, Local> {
  const localsIn = (list: readonly Block[]): Local[] =>
    ofType(list, "locals").flatMap(({ body }) => [...readAttributes(body, reader.diagnostics).values()]);
  const locals = new Map<string, Local>();
  for (const local of localsIn(blocks)) {
    const { name, range } = local;
    const earlier = locals.get(name);
    reader.checkName(name, "invalid-local-value-name", range);
    if (earlier) reader.error("duplicate-local-value-definition", alreadyDeclared(name, earlier.range), range);
    else locals.set(name, local);
  }
  for (const local of localsIn(overrides)) {
    if (locals.has(local.name)) locals.set(local.name, local);
    else reader.error("missing-base-local-value-definition-to-override", nothingToOverride(local.name), local.range);
  }
  return locals;
}

function byName<T extends { readonly name: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.name, item]));
}

function constraintsIn(
  requirements: ReadonlyMap<string, Requirement>,
  providers: readonly ProviderBlock[],
): Map<string, string[]> {
  const constraints = new Map<string, string[]>();
  const inBlocks = providers.map(({ name, version }) => ({
    source: requirements.get(name)?.source ?? impliedSource(name),
    version,
  }));
  for (const { source, version } of [...requirements.values(), ...inBlocks]) {
    if (version !== undefined) constraints.set(source, [...(constraints.get(source) ?? []), version]);
  }
  return constraints;
}

export function readDeclarations(folder: Folder, directory: string, reader: Reader): Declarations {
  const { files, blocks, overrides } = folder;
  const named = namedBlocks(folder, reader);
  const readAll = <B extends Block, T>(list: readonly B[], read: (block: B, reader: Reader) => T | undefined): T[] =>
    list.map((block) => read(block, reader)).filter((item) => item !== undefined);

  for (const { type, range } of ofType(overrides, "moved", "import", ...(reader.isOpenTofu ? ["removed"] : []))) {
    reader.error(
      ["cannot-override-block", type.replace("removed", "Removed")],
      `An override file cannot hold a ${type} block.`,
      range,
    );
  }
  const requirements = [...readRequirements(ofType(blocks, "terraform"), ofType(overrides, "terraform"), reader)];
  const providers = readAll(ofType(named, "provider"), readProvider);
  const variables = byName(readAll(ofType(named, "variable"), readVariable));
  const resources = new Map(
    readAll(ofType(named, "resource", "data", "ephemeral"), readResource).map((resource) => [resource.id, resource]),
  );
  const checks = readAll(ofType(named, "check"), readCheck).map(([check, data]) => {
    const earlier = data && resources.get(data.id);
    if (data && earlier) {
      reader.error(["duplicate-configuration", "data", data.type], alreadyDeclared(data.id, earlier.range), data.range);
    } else if (data) resources.set(data.id, data);
    return check;
  });
  const locals = readLocals(folder, reader);
  const scope = staticScope({ directory, locals, variables }, reader);
  return {
    directory,
    hasBackend: hasBackend(ofType(blocks, "terraform")),
    versionConstraint: versionConstraintIn(ofType(blocks, "terraform")),
    files,
    variables,
    locals,
    outputs: byName(readAll(ofType(named, "output"), readOutput)),
    resources,
    calls: readAll(ofType(named, "module"), (block) => readModuleCall(block, scope, reader)),
    providers: new Map(providers.map((block) => [formatProviderName(block), block])),
    providerSources: new Map(requirements.map(([name, { source }]) => [name, source])),
    providerConstraints: constraintsIn(new Map(requirements), providers),
    providerAliases: requirements.flatMap(([, { aliases }]) => aliases),
    moved: readAll(ofType(blocks, "moved"), readMoved),
    removed: readAll(ofType(blocks, "removed"), readRemoved),
    imports: readAll(ofType(blocks, "import"), readImport),
    checks: byName(checks),
  };
}
