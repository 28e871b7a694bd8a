import { dirname, join } from "node:path";
import { modelShape } from "@tfsim/providers/knowledge/files/model-shape.js";
import { readModel } from "@tfsim/providers/knowledge/files/read-model.js";
import { readSchemaFile } from "@tfsim/providers/knowledge/files/schema-file.js";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { fileWith } from "../../../test-support/scratch.js";
import { Bench, plain } from "./bench.js";

const schema = { attributes: { name: { type: "string" }, size: { type: "number", computed: true } } };
const vm = (model) => ({ resources: { acme_vm: model } });

test.each([
  [vm({ forcenew: [] }), ':4: unknown key "forcenew" in resources.acme_vm'],
  [{ resource: {} }, ':2: unknown key "resource" in the file'],
  [vm({ force_new: "name" }), ":4: resources.acme_vm.force_new must be a list"],
  [vm({ references: { a: { typ: "x", type: "x" } } }), ':6: unknown key "typ" in resources.acme_vm.references.a'],
  [vm({ references: { a: 1 } }), ":5: resources.acme_vm.references.a must be a string or an object"],
  [
    vm({ schema: { attributes: { a: { type: "text" } } } }),
    ':7: resources.acme_vm.schema.attributes.a.type must be "string"',
  ],
  [
    vm({ guards: [{ on: "delete", kind: "lock", when: { nto: "a" } }] }),
    ':9: unknown key "nto" in resources.acme_vm.guards.0.when',
  ],
  [
    vm({ names: [{ of: [{ of: "a", match: "(" }] }] }),
    ":9: resources.acme_vm.names.0.of.0.match is not valid: it is no regular",
  ],
  [vm({ writes: [{ type: "a", path: "b" }] }), ":5: resources.acme_vm.writes.0 is not valid: give one of entry,"],
  [{ version: 2, later: true }, ":2: this model has version 2, which needs a newer tfsim"],
  [{ variables: { a: { value: 1, values: [1] } } }, ':3: give variables.a "value" or "values", not both'],
  ["[]", ":1: the file must be an object"],
  ['{\n"resources": }', ":2: "],
])("the model %j is refused", (model, message) => {
  expect(() => readModel(fileWith("tfsim.json", model))).toThrow(`tfsim.json${message}`);
});

test.each([
  [{ force_new: ["name", "nmae"] }, ':6: resources.acme_vm.force_new names "nmae", which'],
  [
    { defaults: { size: "big" } },
    ':5: resources.acme_vm.defaults gives "size" a value that does not fit its type, number',
  ],
  [{ serves: [{ when: { not: "prior.nmae" } }] }, ':5: resources.acme_vm.serves names "nmae", which'],
  [{ computed: { size: "{letters:3}" } }, ':5: resources.acme_vm.computed gives "size" a value'],
])("%j does not fit the schema", (model, message) => {
  const bench = new Bench({ model: readModel(fileWith("tfsim.json", vm({ ...model, schema }))) });
  expect(() => bench.managed("acme_vm")).toThrow(`tfsim.json${message}`);
});

test("a model with a BOM and CRLF reads like any other, and its folders become absolute", () => {
  const file = fileWith("tfsim.json", '\ufeff{\r\n"modules": { "__proto__": "vendor/a" }\r\n}');
  expect(Object.entries(readModel(file).modules)).toEqual([["__proto__", join(dirname(file), "vendor/a")]]);
});

const schemaFile = (provider, resource_schemas) =>
  readSchemaFile(
    fileWith("schema.json", {
      format_version: "1.0",
      provider_schemas: { [`registry.terraform.io/${provider}`]: { resource_schemas } },
    }),
  );

test("only the types that are used are read from a schema file", () => {
  const types = { acme_vm: { block: { ...schema, added_later: 1 } }, acme_bad: { block: { attributes: [] } } };
  const bench = new Bench({ schemas: [schemaFile("hashicorp/acme", types)] });
  expect(bench.managed("acme_vm").guesses.schema).toBe(false);
  expect(() => bench.managed("acme_bad")).toThrow(/schema.json:22: .*acme_bad.block.attributes must be an object/);
});

test("a file that is no schema says so", () => {
  expect(() => readSchemaFile(fileWith("a.json", vm({})))).toThrow("a.json:1: this is not the output of");
});

test("a model goes over a schema file, which goes over a built-in provider", () => {
  const block = {
    attributes: { id: { type: "string", computed: true }, separator: { type: "string" }, extra: { type: "bool" } },
  };
  const bench = new Bench({
    schemas: [schemaFile("hashicorp/random", { random_pet: { block } })],
    model: { resources: { random_pet: { defaults: { separator: "+" } } } },
  });
  expect(plain(bench.apply("random_pet", "extra = true"))).toEqual({
    extra: true,
    id: expect.stringMatching(/^\w+\+\w+$/),
    separator: "+",
  });
});

// `vitest run -u` writes the file anew.
test("the JSON Schema for editors is the reader's own shape", async () => {
  const generated = { title: "tfsim model", ...z.toJSONSchema(modelShape(), { target: "draft-7", reused: "ref" }) };
  await expect(`${JSON.stringify(generated, null, 2)}\n`).toMatchFileSnapshot("../../../schemas/tfsim.schema.json");
});
