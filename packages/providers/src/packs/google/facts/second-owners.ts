// Resources that write a setting which another resource can also set.
import type { ResourceModel } from "../../../knowledge/model.js";
import type { RelationModel, Term } from "../../../knowledge/rule-language.js";
import type { FamilyModel, WriteModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, nameIn, page, source, types } from "./rules.js";

const named = (path: string, type: string): RelationModel => ({ type: `google_${type}`, by: { name: nameIn(path) } });

const alike = (...names: string[]): Record<string, Term> => Object.fromEntries(names.map((name) => [name, name]));

const writing = (name: string, ...writes: WriteModel[]): Record<string, ResourceModel> => ({
  [name]: { writes, evidence: page(name) },
});

const PERIMETER = "access_context_manager_service_perimeter";

/** A perimeter has an enforced `status` and a `spec` for dry runs, with the same three lists. */
function perimeterParts(infix: string, block: string): Record<string, ResourceModel> {
  const perimeter = { type: `google_${PERIMETER}`, by: { name: "perimeter|perimeter_name" } };
  const policy = (way: string) =>
    writing(`${PERIMETER}${infix}_${way}_policy`, {
      ...perimeter,
      path: `${block}.${way}_policies`,
      fields: { title: { of: "title", else: "id" } },
    });
  return {
    ...writing(`${PERIMETER}${infix}_resource`, { ...perimeter, path: `${block}.resources`, entry: "resource" }),
    ...policy("ingress"),
    ...policy("egress"),
  };
}

const autoscalers = (): FamilyModel => ({
  types: types("compute_autoscaler compute_region_autoscaler"),
  writes: [
    {
      type: types("compute_*instance_group_manager"),
      by: { name: nameIn("target") },
      when: { not: { at: "autoscaling_policy.mode", is: "OFF" } },
      path: "target_size",
      at_least: "autoscaling_policy.min_replicas",
      at_most: "autoscaling_policy.max_replicas",
    },
  ],
  evidence: page("compute_instance_group_manager"),
});

const ROUTE_SETTINGS = ["export_custom_routes", "import_custom_routes"];

export const secondOwners = (): WrittenFacts => ({
  families: [autoscalers()],
  resources: byType({
    ...perimeterParts("", "status"),
    ...perimeterParts("_dry_run", "spec"),
    ...writing("access_context_manager_access_level_condition", {
      type: "google_access_context_manager_access_level",
      by: { name: "access_level" },
      path: "basic.conditions",
      fields: alike("ip_subnetworks", "members", "regions", "required_access_levels"),
    }),
    ...writing("bigquery_dataset_access", {
      type: "google_bigquery_dataset",
      same: ["dataset_id"],
      path: "access",
      fields: alike("role", "user_by_email", "group_by_email", "domain", "special_group", "iam_member"),
    }),
    ...writing("compute_attached_disk", {
      ...named("instance", "compute_instance"),
      path: "attached_disk",
      fields: { source: "disk" },
    }),
    ...writing("compute_resource_policy_attachment", {
      ...named("instance", "compute_instance"),
      path: "resource_policies",
      entry: "name",
    }),
    ...writing("compute_instance_group_membership", {
      ...named("instance_group", "compute_instance_group"),
      path: "instances",
      entry: "instance",
    }),
    ...writing("compute_instance_group_named_port", {
      ...named("group", "compute_instance_group"),
      path: "named_port",
      fields: alike("name", "port"),
    }),
    ...writing("compute_project_metadata_item", {
      type: "google_compute_project_metadata",
      path: "metadata",
      key: "key",
      entry: "value",
    }),
    ...writing("compute_network_endpoint", {
      type: "google_compute_network_endpoints",
      same: [nameIn("network_endpoint_group")],
      path: "network_endpoints",
      fields: alike("instance", "ip_address", "port"),
    }),
    ...writing("compute_router_nat_address", {
      type: "google_compute_router_nat",
      by: { name: "router_nat", router: "router" },
      path: "nat_ips",
      value: "nat_ips",
    }),
    ...writing(
      "compute_network_peering_routes_config",
      ...ROUTE_SETTINGS.map((path) => ({
        ...named("peering", "compute_network_peering"),
        same: [nameIn("network")],
        path,
        value: path,
      })),
    ),
    compute_security_policy_rule: {
      writes: [
        { ...named("security_policy", "compute_security_policy"), path: "rule", fields: alike("priority", "action") },
      ],
      evidence: source("compute", "compute_security_policy"),
    },
    container_node_pool: {
      writes: [
        {
          ...named("cluster", "container_cluster"),
          same: ["location"],
          path: "node_pool",
          fields: alike("name"),
        },
      ],
      evidence: page("container_cluster"),
    },
  }),
});
