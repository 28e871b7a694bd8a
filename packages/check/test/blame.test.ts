// Whose fault a failed step is, on lifecycles that are written out.

import { setupOf } from "@tfsim/check/load-setup.js";
import { Trial } from "@tfsim/check/search/trial.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { folderWith } from "../../../test-support/scratch.js";
import { apply, played, variable } from "./lab.js";

const endingOf = (...args) => played(...args).last.ending;

describe("a step that fails is", () => {
  it("the module's when it reads a block that it switched off", () => {
    const text = `${variable("on", "bool", "true")}resource "lab_object" "a" { count = var.on ? 1 : 0 }
      output "id" { value = lab_object.a[0].id }`;
    const { ending, blamed } = played(text, apply({ on: false })).last;
    expect([ending, blamed.map(({ diagnostic }) => diagnostic.code)]).toEqual(["failed", ["invalid-index"]]);
  });

  it("declined when a validation says no", () => {
    const text = 'variable "n" {\n validation {\n condition = var.n < 3\n error_message = "Too many."\n }\n }';
    expect(endingOf(text, apply({ n: 5 }))).toBe("declined");
  });

  it("disturbed when a fault hit it", () => {
    const faults = [{ address: "lab_object.a", on: "create" }];
    expect(endingOf('resource "lab_object" "a" {}', apply({}, { faults }))).toBe("disturbed");
  });

  it("obstructed when it meets an object that a fault left untracked", () => {
    const faults = [{ address: "lab_object.a", on: "create", leaves: "untracked" }];
    expect(endingOf('resource "lab_object" "a" { name = "a" }', apply({}, { faults }), apply())).toBe("obstructed");
  });
});

describe("a provider's refusal is", () => {
  const refusing = (note) => ({
    "main.tf": `${variable("label", "string")}${variable("note", "string", '"a"')}
      resource "lab_object" "a" {\n name = var.label\n note = ${note}\n }`,
    "tfsim.json": { resources: { lab_object: { validation: { values: { note: { min_length: 1 } } } } } },
  });
  const judged = (note, inputs) => {
    const folder = folderWith(refusing(note));
    const setup = setupOf(folder, { schema: LAB.schema });
    return Trial.start(setup).after({ version: "current", ...apply(inputs) }).last.ending;
  };

  it("the module's, though another argument takes an invented input", () => {
    expect(judged('""', { label: "alpha" })).toBe("failed");
  });

  it("the caller's when it is about a value that the caller passed", () => {
    expect(judged("var.note", { label: "alpha", note: "" })).toBe("declined");
  });
});
