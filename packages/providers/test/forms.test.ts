import { fromPlain } from "@tfsim/core/values/json.js";
import { formsOf, placeOf } from "@tfsim/providers/forms/clouds.js";
import { sampleByName } from "@tfsim/providers/forms/sample.js";
import { describe, expect, test } from "vitest";

const place = (type, value, settings = {}) => placeOf(type, fromPlain(value), fromPlain(settings));

describe("the place of an object", () => {
  test("an AWS profile or an assumed role is an account of its own", () => {
    const account = (settings) => place("aws_iam_role", {}, settings).account;
    const accounts = [{}, { profile: "dev" }, { profile: "prod" }, { assume_role: [{ role_arn: "other" }] }].map(
      account,
    );
    expect(new Set(accounts).size).toBe(4);
    for (const each of accounts) expect(each).toMatch(/^\d{12}$/);
    expect(account({ profile: "default" })).toBe(account({}));
    expect(account({ profile: "dev", assume_role: [{ role_arn: "arn:aws:iam::444455556666:role/a" }] })).toBe(
      "444455556666",
    );
  });

  test("an object's own attributes come before its provider's settings", () => {
    const settings = { project: "one", region: "us-east1" };
    expect(place("google_compute_disk", { zone: "europe-west1-c" }, settings)).toMatchObject({
      account: "one",
      region: "europe-west1",
      zone: "europe-west1-c",
    });
    expect(place("azurerm_resource_group", { location: "West US 2" }).region).toBe("westus2");
    expect(place("helm_release", {}, { kubernetes: { host: "https://a" } }).account).toBe("https://a");
    expect(place("acme_server", {}, { project: "p", region: "r" })).toMatchObject({ account: "p", region: "r" });
  });
});

describe("what a caller passes", () => {
  test.each([
    ["aws", "subnet_ids", /^subnet-0[0-9a-f]{16}$/],
    ["aws", "azs", /^us-east-1[a-f]$/],
    ["azurerm", "subnet_id", /^\/subscriptions\/[0-9a-f-]{36}\/resourceGroups\/\w+\/providers\//],
    ["azurerm", "tenant_id", /^[0-9a-f-]{36}$/],
    ["google", "zone", /^us-central1-[a-f]$/],
    ["google", "project_id", /^[a-z][-a-z0-9]{4,28}[a-z0-9]$/],
  ])("%s %s", (cloud, name, form) => {
    const samples = [0, 1, 2, 3].map((variant) => sampleByName(formsOf(cloud), [name], variant));
    for (const sample of samples) expect(sample).toMatch(form);
    expect(new Set(samples).size).toBe(4);
  });
});
