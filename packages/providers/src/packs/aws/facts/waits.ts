// Where the provider retries a refusal, by the source of its release 5.45.
import type { WaitModel } from "../../../knowledge/rule-models.js";
import { source, words } from "./rules.js";

export const waitsIn = (file: string): WaitModel => ({ evidence: source(`${file}.go`) });

/** For a few minutes of retries against an operation that may take longer, or a race that modules have had to mend. */
export const brieflyIn = (file: string): WaitModel => ({ ...waitsIn(file), briefly: true });

/** By the type that is deleted while something uses it. Each comment is the minutes for which the provider tries. */
const DELETES: Readonly<Record<string, WaitModel>> = {
  acm_certificate: waitsIn("acm/certificate"), // 20
  backup_plan: waitsIn("backup/plan"), // 2
  cloudwatch_event_rule: waitsIn("events/rule"), // 5
  config_delivery_channel: brieflyIn("configservice/delivery_channel"), // 0.5
  db_option_group: waitsIn("rds/option_group"), // 15
  db_parameter_group: brieflyIn("rds/parameter_group"), // 3
  ebs_snapshot: waitsIn("ec2/ebs_snapshot"), // 10
  ebs_volume: waitsIn("ec2/ebs_volume"), // 5
  ec2_transit_gateway: brieflyIn("ec2/transitgateway_"), // 5
  ecs_cluster: waitsIn("ecs/cluster"), // 10
  elasticache_parameter_group: brieflyIn("elasticache/parameter_group"), // 3
  iam_server_certificate: waitsIn("iam/server_certificate"), // 15
  internet_gateway: waitsIn("ec2/vpc_internet_gateway"), // 20
  lambda_function: brieflyIn("lambda/function"), // 10
  launch_configuration: brieflyIn("autoscaling/launch_configuration"), // 2
  lb_target_group: waitsIn("elbv2/target_group"), // 2
  lb_trust_store: waitsIn("elbv2/trust_store"), // 2
  neptune_parameter_group: brieflyIn("neptune/parameter_group"), // 3
  networkfirewall_firewall_policy: waitsIn("networkfirewall/firewall_policy"), // 10
  networkfirewall_rule_group: waitsIn("networkfirewall/rule_group"), // 10
  rds_cluster_parameter_group: brieflyIn("rds/cluster_parameter_group"), // 3
  rds_global_cluster: brieflyIn("rds/global_cluster"), // 5
  security_group: waitsIn("ec2/vpc_security_group"), // 15
  subnet: waitsIn("ec2/vpc_subnet"), // 20
  vpc: waitsIn("ec2/vpc_"), // 5
  wafv2_ip_set: waitsIn("wafv2/ip_set"), // 5
  wafv2_regex_pattern_set: waitsIn("wafv2/regex_pattern_set"), // 5
  wafv2_rule_group: waitsIn("wafv2/rule_group"), // 5
  wafv2_web_acl: brieflyIn("wafv2/web_acl"), // 5
};

/** What a rule that holds these types says of their deletes, if the provider retries that of each. */
export function deleteOf(types: string): { readonly waits?: WaitModel } {
  const waits = words(types).map((type) => DELETES[type]);
  return waits.includes(undefined) ? {} : { waits: waits[0] };
}
