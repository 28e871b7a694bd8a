import { numbersIn } from "@tfsim/providers/learn/refusals/hints.js";
import { packFor } from "@tfsim/providers/packs/packs.js";
import { objectionToNumber } from "@tfsim/providers/validation/value-objection.js";
import { expect, test } from "vitest";
import { Bench } from "./bench.js";

test.each([
  ["aws", "aws_vpc", "6"],
  ["azurerm", "azurerm_subnet", "4"],
  ["google", "google_compute_network", "7"],
  ["google-beta", "google_compute_network", "7"],
  ["helm", "helm_release", "3"],
  ["kubernetes", "kubernetes_namespace_v1", "3"],
])("the %s pack knows %s, and its provider's version", (name, type, major) => {
  const pack = packFor(`hashicorp/${name}`, undefined);
  expect(pack.provider().version.split(".")[0]).toBe(major);
  expect(pack.resource(type).model.schema.attributes.id.computed).toBe(true);
  expect(pack.resource(`${type}_of_tomorrow`)).toBeUndefined();
});

test("an argument that only google-beta has is inferred beside those that google has", () => {
  const body = 'name = "a"\n only_in_beta = 1\n log_config {\n beta_too = true\n }';
  const main = `terraform {\n required_providers {\n google = { source = "hashicorp/google-beta" }\n }\n}
    resource "google_compute_subnetwork" "a" {\n ${body}\n}\nresource "google_compute_network" "a" {\n name = "a"\n}`;
  const bench = new Bench({ files: { "main.tf": main } });
  const { schema, guesses } = bench.managed("google_compute_subnetwork");
  expect([...schema.attributes.keys()]).toEqual(expect.arrayContaining(["only_in_beta", "ip_cidr_range"]));
  const inBlock = [...schema.blocks.get("log_config").block.attributes.keys()];
  expect(inBlock).toEqual(expect.arrayContaining(["beta_too", "flow_sampling"]));
  expect([guesses.schema, bench.managed("google_compute_network").guesses.schema]).toEqual([true, false]);
});

test("a time of day is not held to the form of a timestamp, though the provider's complaint names RFC 3339", () => {
  const { values } = packFor("hashicorp/google", undefined).resource("google_container_cluster").model.validation;
  expect(values["maintenance_policy.daily_maintenance_window.start_time"]).toEqual({ empty: false });
});

test.each([
  ["aws", "aws_synthetics_canary", "run_config.memory_in_mb", 1024],
  ["aws", "aws_launch_template", "instance_market_options.spot_options.block_duration_minutes", 120],
  ["aws", "aws_cognito_user_pool_client", "access_token_validity", 60],
  ["azurerm", "azurerm_cosmosdb_sql_container", "throughput", 800],
  ["azurerm", "azurerm_storage_blob", "size", 5120],
])("the %s pack takes no step or unit of %s.%s for a bound", (name, type, path, accepted) => {
  const { values } = packFor(`hashicorp/${name}`, undefined).resource(type).model.validation;
  expect(objectionToNumber(values[path], accepted)).toBeUndefined();
});

test("a number in a duration is no hint at a bound", () => {
  expect(numbersIn(["must be between 5m0s and 24h0m0s", "expected 1 - 30, got 400"])).toEqual([1, 30, 400]);
});
