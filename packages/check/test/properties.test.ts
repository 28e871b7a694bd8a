// Each property on lifecycles that are written out, so that no search has to come upon them.

import { describe, expect, it } from "vitest";
import { apply, played } from "./lab.js";

const endingOf = ({ last, breaches }) => [last.ending, ...breaches.map(({ property }) => property)];

describe("cleanup-runs", () => {
  const MODULE = `resource "lab_object" "vm" {
    provisioner "local-exec" { command = "register" }
    provisioner "local-exec" {
      when    = destroy
      command = "deregister"
    }
  }`;
  const destroyedAfter = (fault) =>
    played(MODULE, apply({}, { faults: [{ address: "lab_object.vm", ...fault }] }), { step: { do: "destroy" } });

  it("breaks when the create provisioner had started and failed", () => {
    expect(endingOf(destroyedAfter({ on: "provision" }))).toEqual(["succeeded", "cleanup-runs"]);
  });

  it("holds when it had never started", () => {
    expect(endingOf(destroyedAfter({ on: "create", leaves: "tainted" }))).toEqual(["succeeded"]);
  });
});

describe("no-dead-references", () => {
  const renamed = (type, name) => {
    const text = `variable "name" {}
      resource "${type}" "old" { ${name} = var.name }
      resource "terraform_data" "holder" {
        input = ${type}.old.id
        lifecycle { ignore_changes = [input] }
      }`;
    return played(text, apply({ name: "first-name" }), apply({ name: "second-name" }));
  };

  it("breaks when a generated id outlives its object", () => {
    expect(endingOf(renamed("lab_object", "name"))).toEqual(["succeeded", "no-dead-references"]);
  });

  it("holds when the id is a name that the caller chose", () => {
    const trial = renamed("aws_s3_bucket", "bucket");
    expect(trial.world.state.resources.get("terraform_data.holder").value.get("input")).toBe("first-name");
    expect(endingOf(trial)).toEqual(["succeeded"]);
  });

  const dropped = (type, body, holder) => {
    const text = `variable "n" {}
      resource "${type}" "old" {
        count = var.n
        ${body}
      }
      resource "terraform_data" "holder" {
        input = ${holder}
        lifecycle { ignore_changes = [input] }
      }`;
    return endingOf(played(text, apply({ n: 1 }), apply({ n: 0 })));
  };

  it.each([
    ["kubernetes_namespace_v1", 'metadata { name = "monitoring" }', "{ monitoring = 1 }"],
    ["kubernetes_service_account_v1", 'metadata {\nname = "builder"\nnamespace = "tools"\n}', '"pool[tools/builder]"'],
  ])("holds when a text happens to have the names in the id of a %s", (type, body, holder) => {
    expect(dropped(type, body, holder)).toEqual(["succeeded"]);
  });

  it("takes an id that ends in a name for a reference only if it came by one", () => {
    const topic = (holder) => dropped("google_pubsub_topic", 'name = "jobs"\nproject = "acme-prod"', holder);
    expect(topic('"projects/acme-prod/topics/jobs"')).toEqual(["succeeded"]);
    expect(topic("one(google_pubsub_topic.old[*].id)")).toEqual(["succeeded", "no-dead-references"]);
  });

  it("does not take an object of an unknown type to have a new id when it is made again as it was", () => {
    const text = `variable "range" {}
      resource "acme_subnet" "old" { range = var.range }
      resource "terraform_data" "holder" {
        input = acme_subnet.old.id
        lifecycle { ignore_changes = [input] }
      }`;
    const lost = { step: { do: "drift", address: "acme_subnet.old", delete: true } };
    const again = (range) => endingOf(played(text, apply({ range: "a" }), lost, apply({ range })));
    expect(again("a")).toEqual(["succeeded"]);
    expect(again("b")).toEqual(["succeeded", "no-dead-references"]);
  });
});

describe("converges", () => {
  const planned = (text) => played(text, apply(), { step: { do: "plan" } });

  it("breaks when a second plan changes an object", () => {
    expect(endingOf(planned('resource "lab_object" "a" { note = uuid() }'))).toEqual(["succeeded", "converges"]);
  });

  it("holds when a second plan only reads a data source again", () => {
    const trial = planned(`resource "lab_object" "a" { name = "a" }
      check "exists" {
        data "lab_object" "a" { name = lab_object.a.name }
        assert {
          condition     = data.lab_object.a.id != ""
          error_message = "It is gone."
        }
      }`);
    expect(trial.last.outcome.events.map(({ event }) => event)).toContainEqual(
      expect.objectContaining({ action: "read" }),
    );
    expect(endingOf(trial)).toEqual(["succeeded"]);
  });
});

// As Terraform 1.15.5 and OpenTofu 1.11.5 do: validation does not expand a block whose for_each is unknown.
it.each([
  ["var.nope", "reference-to-undeclared-input-variable"],
  ["local.nope", "reference-to-undeclared-local-value"],
  ["lab_object.nope.id", "reference-to-undeclared-resource"],
])("meets %s in a dynamic block only once that has an element", (reference, code) => {
  const text = `variable "on" { default = false }
    resource "lab_object" "a" {
      dynamic "rule" {
        for_each = var.on ? [1] : []
        content { port = ${reference} }
      }
    }`;
  expect(endingOf(played(text, apply()))).toEqual(["succeeded"]);
  expect(played(text, apply({ on: true })).breaches.map(({ failure }) => failure.diagnostic.code)).toEqual([code]);
});
