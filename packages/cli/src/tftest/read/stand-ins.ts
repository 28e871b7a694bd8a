// `mock_provider`, mock files and the `override_*` blocks.
import { formatAddress } from "@tfsim/core/addresses.js";
import { checkLocalName } from "@tfsim/core/config/blocks/provider.js";
import type { Reader } from "@tfsim/core/config/blocks/reader.js";
import { readAddress } from "@tfsim/core/config/blocks/refactoring.js";
import type { Attribute, Block } from "@tfsim/core/syntax/ast.js";
import { type Content, shapeOf } from "@tfsim/core/syntax/body.js";
import type { MockData, Override, OverrideTable, StandIn, TestProvider } from "../test-file.js";
import { bodyOfFile, filesOfKind, readKeyword } from "./arguments.js";

const DURING = "override_during";
const OVERRIDES = new Map([
  ["override_resource", { mode: "managed", argument: "values", targets: "a resource" }],
  ["override_data", { mode: "data", argument: "values", targets: "a data source" }],
  ["override_module", { mode: undefined, argument: "outputs", targets: "a module call" }],
]);

export const OVERRIDE_BLOCKS = { override_resource: [], override_data: [], override_module: [] };
const MOCK_BLOCKS = { mock_resource: ["type"], mock_data: ["type"], override_resource: [], override_data: [] };
const MOCK_PROVIDER = shapeOf({ optional: ["alias", "source", DURING], blocks: MOCK_BLOCKS });
const MOCK_FILE = shapeOf({ blocks: MOCK_BLOCKS });
const MOCK_TYPE = shapeOf({ optional: ["defaults", DURING] });

function isDuringPlan({ attributes }: Content, byDefault: boolean, reader: Reader): boolean {
  const word = readKeyword(attributes.get(DURING), ["plan", "apply"], "invalid-override-during-value", reader);
  return word === undefined ? byDefault : word === "plan";
}

export function readOverrides(blocks: readonly Block[], reader: Reader, duringPlan = false): OverrideTable {
  const table = new Map<string, Override>();
  for (const { type, body, range } of blocks) {
    const kind = OVERRIDES.get(type);
    if (!kind) continue;
    const content = reader.body(body, shapeOf({ optional: ["target", DURING, kind.argument] }));
    const written = content.attributes.get("target")?.value;
    if (!written) reader.error("missing-target-attribute", `${type} needs a target.`, range);
    const target = readAddress(written, reader);
    if (!written || !target) continue;
    const text = formatAddress(target);
    if (target.resource?.mode !== kind.mode) {
      reader.error("invalid-override-target", `${type} takes ${kind.targets}, which ${text} is not.`, written.range);
    }
    if (table.has(text)) reader.error(["duplicate-block", type], `${text} is overridden twice here.`, range);
    const values = content.attributes.get(kind.argument)?.value;
    table.set(text, { range, target, values, duringPlan: isDuringPlan(content, duringPlan, reader) });
  }
  return table;
}

function readMockData(blocks: readonly Block[], duringPlan: boolean, reader: Reader): MockData {
  const defaults = new Map<string, StandIn>();
  for (const { type, labels, body, range } of blocks) {
    if (!type.startsWith("mock_")) continue;
    const key = `${type === "mock_data" ? "data." : ""}${labels[0]}`;
    if (defaults.has(key)) reader.error(["duplicate-block", type], `${labels[0]} is mocked twice.`, range);
    const content = reader.body(body, MOCK_TYPE);
    const values = content.attributes.get("defaults")?.value;
    defaults.set(key, { range, values, duringPlan: isDuringPlan(content, duringPlan, reader) });
  }
  return { defaults, overrides: readOverrides(blocks, reader, duringPlan) };
}

function blocksInMockFiles(source: Attribute | undefined, reader: Reader): Block[] {
  const folder = reader.string(source);
  if (!source || !folder) return [];
  if (reader.files.kindOf(folder) !== "directory") {
    const detail = `There is no folder ${folder}. The path starts at the root module.`;
    return reader.error("failed-to-read-mock-data-directory", detail, source.range) ?? [];
  }
  return filesOfKind(folder, "tfmock", reader).flatMap(
    (path) => reader.body(bodyOfFile(path, reader), MOCK_FILE).blocks,
  );
}

/** What the block itself says wins over its mock files. */
export function readMockProvider({ labels: [name = ""], body, range }: Block, reader: Reader): TestProvider {
  checkLocalName(name, range, reader);
  const content = reader.body(body, MOCK_PROVIDER);
  const alias = reader.string(content.attributes.get("alias"));
  if (alias !== undefined) reader.checkName(alias, "invalid-provider-configuration-alias", range);
  const duringPlan = isDuringPlan(content, false, reader);
  const own = readMockData(content.blocks, duringPlan, reader);
  const shared = readMockData(blocksInMockFiles(content.attributes.get("source"), reader), duringPlan, reader);
  const mock = {
    defaults: new Map([...shared.defaults, ...own.defaults]),
    overrides: new Map([...shared.overrides, ...own.overrides]),
  };
  return { name, alias, range, body, mock };
}
