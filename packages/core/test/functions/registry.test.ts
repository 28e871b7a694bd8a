import { readFileSync } from "node:fs";
import { functionNames } from "@tfsim/core/functions/registry.js";
import { expect, it } from "vitest";

/** What `metadata functions -json` lists on Terraform 1.15.5 and OpenTofu 1.11.5. */
const listed = JSON.parse(
  readFileSync(new URL("../../../../conformance/function-names.json", import.meta.url), "utf8"),
);

const SPECIAL_FORM = /^(core::)?(try|can|convert)$/;
const UNLISTED = /^(core::)?(list|map)$|^provider::terraform::/;

it.each(["terraform", "opentofu"])("has the functions that %s lists, and no others", (dialect) => {
  const ours = functionNames(dialect).filter((name) => !UNLISTED.test(name));
  expect(ours.sort()).toEqual(listed[dialect].filter((name) => !SPECIAL_FORM.test(name)));
});
