import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { scenarioShape } from "@tfsim/sim/scenario/scenario-file.js";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import * as z from "zod/mini";

const schema = { title: "tfsim scenario", ...z.toJSONSchema(scenarioShape(), { target: "draft-7" }) };

// `vitest run -u` writes the file anew.
test("the JSON Schema for editors is the reader's own shape", async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(packagePath("schemas/scenario.schema.json"));
});

test("it accepts the recorded scenarios, and refuses an unknown key", () => {
  const accepts = new Ajv().compile(schema);
  const read = (name) => JSON.parse(readFileSync(packagePath(`conformance/lifecycles/${name}/scenario.json`), "utf8"));
  expect(readdirSync(packagePath("conformance/lifecycles")).filter((name) => !accepts(read(name)))).toEqual([]);
  expect(accepts({ steps: [{ do: "drift", faults: [] }] })).toBe(false);
});
