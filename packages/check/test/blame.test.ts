// Whose fault a failed step is, on lifecycles that are written out.

import { describe, expect, it } from "vitest";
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
  const subnet = (cidr) => `${variable("label", "string")}${variable("cidr", "string", '"10.0.0.0/24"')}
    resource "aws_subnet" "a" {\n vpc_id = "vpc-1"\n cidr_block = ${cidr}\n tags = { Name = var.label }\n }`;

  it("the module's, though another argument takes an invented input", () => {
    expect(endingOf(subnet('""'), apply({ label: "alpha" }))).toBe("failed");
  });

  it("the caller's when it is about a value that the caller passed", () => {
    expect(endingOf(subnet("var.cidr"), apply({ label: "alpha", cidr: "" }))).toBe("declined");
  });
});
