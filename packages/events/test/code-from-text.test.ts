import { LABELS } from "@tfsim/core/label-table.js";
import { codeFromText } from "@tfsim/events/terraform/code-from-text.js";
import { expect, test } from "vitest";

test("every label leads back to its own code", () => {
  const misread = Object.entries(LABELS).filter(([code, label]) => codeFromText(label.replaceAll("{}", "x")) !== code);
  expect(misread).toEqual([]);
});

test.for([
  ["Cycle: a.b, c.d", "cycle"],
  ["Too many dynamic blocks", "too-many-dynamic-blocks"],
  ["Too many rule blocks", "too-many-blocks"],
  ["remote-exec provisioner error", "provisioner-error"],
  ["creating S3 Bucket (a): BucketAlreadyExists", "unclassified"],
])("%s has the code %s", ([summary, code]) => expect(codeFromText(summary)).toBe(code));
