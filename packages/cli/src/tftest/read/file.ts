import { readProvider } from "@tfsim/core/config/blocks/provider.js";
import type { Reader } from "@tfsim/core/config/blocks/reader.js";
import { readVariable } from "@tfsim/core/config/blocks/variable.js";
import { formatProviderName } from "@tfsim/core/config/provider-names.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Label } from "@tfsim/core/labels.js";
import type { Block } from "@tfsim/core/syntax/ast.js";
import { shapeOf } from "@tfsim/core/syntax/body.js";
import type { TestFile, TestProvider } from "../test-file.js";
import { bodyOfFile, readVariables, singleBlock } from "./arguments.js";
import { readRun } from "./run.js";
import { OVERRIDE_BLOCKS, readMockProvider, readOverrides } from "./stand-ins.js";

const NAMED = ["name"];
const FILE = shapeOf({
  blocks: {
    test: [],
    variables: [],
    run: NAMED,
    variable: NAMED,
    provider: NAMED,
    mock_provider: NAMED,
    ...OVERRIDE_BLOCKS,
  },
});
const SETTINGS = shapeOf({ optional: ["parallel"] });
const DUPLICATE_VARIABLE = "duplicate-variable-block-names";

function byName<T extends { readonly range: SourceRange }>(
  items: readonly T[],
  nameOf: (item: T) => string,
  label: Label,
  reader: Reader,
): Map<string, T> {
  const named = new Map<string, T>();
  for (const item of items) {
    if (named.has(nameOf(item))) reader.error(label, `This file already has ${nameOf(item)}.`, item.range);
    named.set(nameOf(item), item);
  }
  return named;
}

function providersIn(blocks: readonly Block[], reader: Reader): TestProvider[] {
  return blocks.flatMap((block) => {
    if (block.type === "provider") return readProvider({ ...block, overrides: [] }, reader);
    return block.type === "mock_provider" ? readMockProvider(block, reader) : [];
  });
}

export function readTestFile(path: string, reader: Reader): TestFile {
  const { blocks } = reader.body(bodyOfFile(path, reader), FILE);
  const ofType = (wanted: string): Block[] => blocks.filter(({ type }) => type === wanted);
  const settings = singleBlock(blocks, "test", reader);
  const parallel = reader.bool(settings && reader.body(settings.body, SETTINGS).attributes.get("parallel")) ?? false;
  const runs = ofType("run").map((block) => readRun(block, parallel, reader));
  const declared = ofType("variable").map((block) => readVariable({ ...block, overrides: [] }, reader));
  const variables = readVariables(blocks, reader);
  byName(runs, ({ name }) => name, "duplicate-run-block-names", reader);
  byName([...declared, ...variables.values()], ({ name }) => name, DUPLICATE_VARIABLE, reader);
  return {
    path,
    declared: new Map(declared.map((variable) => [variable.name, variable])),
    variables,
    providers: byName(providersIn(blocks, reader), formatProviderName, "duplicate-provider-block", reader),
    overrides: readOverrides(blocks, reader),
    runs,
  };
}
