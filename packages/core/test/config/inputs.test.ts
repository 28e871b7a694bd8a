import { readInputs } from "@tfsim/core/config/inputs.js";
import { loadModule } from "@tfsim/core/config/load.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { expect, it } from "vitest";
import { fileWith } from "../../../../test-support/scratch.js";

function inputsOf(contents, sources, diagnostics = []) {
  const files = memoryFiles(contents);
  const inputs = readInputs(loadModule(files).module, files, sources, diagnostics);
  return Object.fromEntries(Array.from(inputs, ([name, { value, origin }]) => [name, [toPlain(value), origin]]));
}

const declare = (names) => [...names].map((name) => `variable "${name}" {}\n`).join("");

it("takes the environment, then tfvars files, then flags in their order", () => {
  const varFile = fileWith("given.tfvars", "f = 6\ng = 6");
  const files = {
    "main.tf": declare("abcdefg"),
    "terraform.tfvars": "b = 2\nc = 2",
    "terraform.tfvars.json": '{"c": "${3}", "d": 3}',
    "a.auto.tfvars.json": '{"d": 4, "e": 4}',
    "b.auto.tfvars": "e = 5\nf = 5",
    "other.tfvars": "a = 0",
  };
  const env = { TF_VAR_a: "1", TF_VAR_b: "1", TF_VAR_undeclared: "1" };
  expect(inputsOf(files, { env, args: [{ var: "f=0" }, { varFile }, { var: "g=x=7" }] })).toEqual({
    a: ["1", "TF_VAR_a"],
    b: [2, "terraform.tfvars"],
    c: ["${3}", "terraform.tfvars.json"],
    d: [4, "a.auto.tfvars.json"],
    e: [5, "b.auto.tfvars"],
    f: [6, varFile],
    g: ["x=7", "--var"],
  });
});

it.each([
  ["", "[1]"],
  ["type = string", "[1]"],
  ["type = any", [1]],
  ["type = list(number)", [1]],
])("reads the text [1] for a variable with { %s } as %j", (type, value) => {
  expect(inputsOf({ "main.tf": `variable "a" { ${type} }` }, { args: [{ var: "a=[1]" }] }).a[0]).toEqual(value);
});

it("refuses a flag that is malformed or names no variable", () => {
  const files = { "main.tf": declare("a") };
  expect(() => inputsOf(files, { args: [{ var: "a" }] })).toThrow("NAME=VALUE");
  expect(() => inputsOf(files, { args: [{ var: "b=1" }] })).toThrow("Value for undeclared variable");
  expect(() => inputsOf(files, { args: [{ varFile: "absent.tfvars" }] })).toThrow("absent.tfvars: there is no such");
});

it("names the encoding of a UTF-16 tfvars file", () => {
  const diagnostics = [];
  inputsOf({ "main.tf": declare("a"), "terraform.tfvars": Buffer.from("\ufeffa = 1", "utf16le") }, {}, diagnostics);
  expect(diagnostics.map(({ detail }) => detail)).toEqual([expect.stringContaining("UTF-16")]);
});
