import { readFileSync } from "node:fs";
import { fromPlain } from "@tfsim/core/values/json.js";
import { formsOf, placeOf } from "@tfsim/providers/forms/clouds.js";
import { sampleByName } from "@tfsim/providers/forms/sample.js";
import { guess } from "@tfsim/providers/forms/shapes.js";
import { limitedTo } from "@tfsim/providers/generic/template.js";
import { SHAPES as AWS_SHAPES } from "@tfsim/providers/packs/aws/shapes.js";
import { LOOKUPS as AWS_LOOKUPS } from "@tfsim/providers/packs/aws/values/lookups.js";
import * as AZURE from "@tfsim/providers/packs/azurerm/shapes.js";
import * as GOOGLE from "@tfsim/providers/packs/google/shapes.js";
import { packFor } from "@tfsim/providers/packs/packs.js";
import { describe, expect, test } from "vitest";
import { accepted, Bench, plain } from "./bench.js";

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
    ["aws", "kms_key_arn", /^arn:aws:kms:us-east-1:\d{12}:key\/[0-9a-f-]{36}$/],
    ["aws", "log_bucket_arn", /^arn:aws:s3:::\w+$/],
    ["aws", "policy_arns", /^arn:aws:iam::\d{12}:policy\/\w+$/],
    ["aws", "azs", /^us-east-1[a-f]$/],
    [
      "azurerm",
      "subnet_id",
      /^\/subscriptions\/[0-9a-f-]{36}\/resourceGroups\/\w+\/.*\/virtualNetworks\/\w+\/subnets\/\w+$/,
    ],
    ["azurerm", "default_node_pool_id", /^\/subscriptions\/.*\/providers\/Microsoft/],
    ["azurerm", "key_vault_key_id", /^https:\/\/\w+\.vault\.azure\.net\/keys\/\w+\/\w+$/],
    ["azurerm", "principal_id", /^[0-9a-f-]{36}$/],
    ["google", "zone", /^us-central1-[a-f]$/],
    ["google", "project_id", /^[a-z][-a-z0-9]{4,28}[a-z0-9]$/],
  ])("%s %s", (cloud, name, form) => {
    const samples = [0, 1, 2, 3].map((variant) => sampleByName(formsOf(cloud), [name], variant));
    for (const sample of samples) expect(sample).toMatch(form);
    expect(new Set(samples).size).toBe(4);
  });
});

describe("what a provider computes", () => {
  const GROUP = "/subscriptions/s/resourceGroups/g";
  const benchWith = (settings) => Object.assign(new Bench(), { settings: fromPlain(settings) });
  const created = (bench, type, body) => plain(accepted(bench.apply(type, body)));

  test("an Azure id lies under its subscription, group and parent", () => {
    const bench = benchWith({ subscription_id: "s" });
    const subnet =
      'name = "a"; resource_group_name = "g"; virtual_network_name = "n"; address_prefixes = ["10.0.0.0/24"]';
    const { id } = created(bench, "azurerm_subnet", subnet);
    expect(id).toBe(`${GROUP}/providers/Microsoft.Network/virtualNetworks/n/subnets/a`);
    expect(plain(bench.read("azurerm_subnet", subnet.replace(/; address.*/, ""))).id).toBe(id);
    const server = `${GROUP}/providers/Microsoft.Sql/servers/q`;
    expect(created(bench, "azurerm_mssql_database", `name = "d"; server_id = "${server}"`).id).toBe(
      `${server}/databases/d`,
    );
    expect(plain(bench.read("azurerm_subscription", "")).id).toBe("/subscriptions/s");
    expect(plain(bench.read("azurerm_client_config", "")).subscription_id).toBe("s");
  });

  test("a Google object has its provider's project and region, in its id and its link", () => {
    const bench = benchWith({ project: "p", region: "europe-west1" });
    expect(created(bench, "google_compute_subnetwork", 'name = "a"; network = "n"')).toMatchObject({
      project: "p",
      id: "projects/p/regions/europe-west1/subnetworks/a",
      self_link: "https://www.googleapis.com/compute/v1/projects/p/regions/europe-west1/subnetworks/a",
    });
    expect(created(bench, "google_service_account", 'account_id = "deploy"; project = "other"')).toMatchObject({
      member: "serviceAccount:deploy@other.iam.gserviceaccount.com",
      name: "projects/other/serviceAccounts/deploy@other.iam.gserviceaccount.com",
    });
    const grant = 'topic = "projects/p/topics/t"; role = "roles/viewer"; member = "user:a@example.com"';
    expect(created(bench, "google_pubsub_topic_iam_member", grant).id).toBe(
      "projects/p/topics/t/roles/viewer/user:a@example.com",
    );
    expect(plain(bench.read("google_compute_zones", "")).names).toEqual(
      ["b", "c", "d"].map((letter) => `europe-west1-${letter}`),
    );
    const project = plain(bench.read("google_project", ""));
    expect(project).toMatchObject({ id: "projects/p", project_id: "p" });
    expect(plain(bench.read("google_compute_default_service_account", "")).email).toBe(
      `${project.number}-compute@developer.gserviceaccount.com`,
    );
  });

  test("a Kubernetes object goes by its namespace and name", () => {
    const bench = new Bench();
    const metadata = (text) => `metadata {\n${text}\n}`;
    expect(created(bench, "kubernetes_namespace_v1", metadata('name = "a"')).id).toBe("a");
    expect(created(bench, "kubernetes_config_map_v1", metadata('name = "a"')).id).toBe("default/a");
    const generated = created(bench, "kubernetes_secret_v1", metadata('generate_name = "a-"; namespace = "n"'));
    expect(generated.id).toMatch(/^n\/a-\w{5}$/);
    expect(generated.id).toBe(`n/${generated.metadata[0].name}`);
  });

  test.each(["azurerm", "google"])("every %s id template names only attributes of its type", (provider) => {
    const pack = packFor(`hashicorp/${provider}`, undefined);
    const { ids } = JSON.parse(readFileSync(`assets/${provider}.ids.json`, "utf8"));
    const strays = Object.entries(ids).flatMap(([short, template]) => {
      const type = `${provider}_${short}`;
      const { attributes } = (pack.resource(type) ?? pack.resource(`${type}_member`))?.model.schema ?? {};
      const limited = limitedTo(
        template,
        (name) => !attributes || name in attributes,
        (name) => name,
      );
      return limited === template ? [] : type;
    });
    expect(Object.keys(ids).length).toBeGreaterThan(900);
    expect(strays).toEqual([]);
  });
});

test.each([
  ["aws", "resource", AWS_SHAPES],
  ["aws", "data", AWS_LOOKUPS],
  ["azurerm", "resource", AZURE.RESOURCES],
  ["azurerm", "data", AZURE.LOOKUPS],
  ["google", "resource", GOOGLE.RESOURCES],
  ["google", "data", GOOGLE.LOOKUPS],
])("the written shapes of %s %s types name only attributes of their type", (provider, section, byType) => {
  const pack = packFor(`hashicorp/${provider}`, undefined);
  const strays = Object.entries(byType).flatMap(([type, shapes]) => {
    const attributes = pack[section](type)?.model.schema.attributes;
    const has = (name) => !attributes || name in attributes;
    const templates = Object.entries(shapes).flatMap(([path, shape]) => (has(path) ? guess(shape).shape : []));
    return templates.filter((text) => typeof text === "string" && limitedTo(text, has, (name) => name) !== text);
  });
  expect(strays).toEqual([]);
});
