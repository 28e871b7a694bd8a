// What cannot be deleted while another object names it.
import type { FactSource, FamilyModel, UseModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, byType, holding, issue, linkedAt, namedAt, nameIn, page, types } from "./rules.js";

/** A template is only a recipe, and a grant or a peering goes with what it names. */
const HOLDERS = `compute_* container_cluster container_node_pool !compute_*instance_template !*_iam_member
  !*_iam_binding !*_iam_policy !compute_network_peering* !compute_*_signed_url_key !compute_*network_endpoint
  !compute_network_endpoints !compute_instance_group_* !compute_*per_instance_config !compute_*security_policy_rule`;

const GROUP_MANAGERS = "compute_*instance_group_manager";

/** Compute Engine answers `resourceInUseByAnotherResource` for these, wherever the link stands. */
const LINKED = `compute_network compute_subnetwork compute_*health_check compute_*backend_service compute_backend_bucket
  compute_*url_map compute_*target_*_proxy compute_target_pool compute_*ssl_certificate compute_*ssl_policy
  compute_*security_policy compute_*network_endpoint_group compute_instance_group compute_*instance_group_manager
  compute_*instance_template compute_address compute_global_address compute_resource_policy`;

const IN_USE: readonly FactSource[] = [
  ...[1601, 1853, 1883, 3748, 4543, 5423, 6376, 6812, 9435, 28572].map(issue),
  api("compute *.delete"),
];

/** The same is likely of these, and no report or page was found that says so. */
const PROBABLY_LINKED = `compute_router compute_*vpn_gateway compute_vpn_tunnel compute_*forwarding_rule
  compute_target_instance compute_node_template compute_*firewall_policy compute_interconnect_attachment`;

const NETWORK = "network|network_interface.network";
const SUBNETWORK = "subnetwork|network_interface.subnetwork|subnetwork.name";

const using = (names: string, ...uses: UseModel[]): FamilyModel => ({ types: types(names), uses });

export const links = (): WrittenFacts => ({
  families: [
    {
      types: types(HOLDERS),
      uses: [holding(linkedAt("*", LINKED)), holding(namedAt(NETWORK, "compute_network"))],
      evidence: IN_USE,
    },
    { types: types(GROUP_MANAGERS), uses: [holding(linkedAt("*", LINKED))], evidence: IN_USE },
    using(HOLDERS, holding(namedAt(SUBNETWORK, "compute_subnetwork"), issue(9812))),
    using(`${HOLDERS} !compute_*firewall_policy_*rule`, holding(linkedAt("*", PROBABLY_LINKED))),
    using("compute_vpn_tunnel compute_interconnect_attachment", holding(namedAt("router", "compute_router"))),
    using("compute_target_pool", holding(namedAt("health_checks", "compute_http_health_check"), issue(1883))),
    using(
      "compute_*backend_service",
      holding(
        namedAt("security_policy", "compute_*security_policy"),
        "issue: GoogleCloudPlatform/terraform-google-cloud-armor#59",
      ),
    ),
    using("compute_*resource_policy_attachment", holding(namedAt("name", "compute_resource_policy"), issue(9435))),
    using(
      "compute_instance compute_instance_from_template compute_*forwarding_rule",
      holding({
        type: types("compute_address compute_global_address"),
        by: { address: "ip_address|network_interface.access_config.nat_ip" },
      }),
    ),
    using(
      "compute_*target_https_proxy",
      holding(namedAt("ssl_certificates", "compute_*ssl_certificate"), issue(3748)),
      holding(namedAt("ssl_policy", "compute_*ssl_policy"), api("compute sslPolicies.delete")),
      holding(linkedAt("server_tls_policy", "network_security_server_tls_policy"), page("compute_target_https_proxy")),
      holding(linkedAt("certificate_manager_certificates", "certificate_manager_certificate")),
    ),
    using(
      "certificate_manager_certificate certificate_manager_certificate_map_entry",
      holding(linkedAt("*", "certificate_manager_certificate certificate_manager_dns_authorization")),
    ),
    using(
      "vpc_access_connector",
      holding(
        { type: "google_compute_network", by: { name: nameIn("network") } },
        "issue: GoogleCloudPlatform/terraform-google-three-tier-web-app#167",
      ),
      holding(namedAt("subnet.name", "compute_subnetwork")),
    ),
    using(
      "tags_tag_binding tags_location_tag_binding",
      holding({ type: "google_tags_tag_value", by: { id: "tag_value" } }, api("cloudresourcemanager tagValues.delete")),
    ),
  ],
  resources: byType({
    monitoring_alert_policy: {
      uses: [
        {
          ...holding(linkedAt("notification_channels", "monitoring_notification_channel")),
          where: { not: "other.force_delete" },
          evidence: page("monitoring_notification_channel"),
        },
        holding(
          {
            type: "google_monitoring_uptime_check_config",
            by: { uptime_check_id: { of: "conditions.condition_threshold.filter", match: 'check_id"? *= *"([^"]+)"' } },
          },
          api("monitoring uptimeCheckConfigs.delete"),
        ),
      ],
    },
    sql_database_instance: { uses: [holding(namedAt("master_instance_name", "sql_database_instance"))] },
    spanner_instance: {
      uses: [
        holding(
          { type: "google_spanner_instance_config", by: { name: nameIn("config") } },
          api("spanner instanceConfigs.delete"),
        ),
      ],
    },
  }),
});
