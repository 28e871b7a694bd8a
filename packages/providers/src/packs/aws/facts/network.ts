import type { ResourceModel } from "../../../knowledge/model.js";
import type { WriteModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, holding, page, uniqueBy } from "./rules.js";

const ruleOfGroup = (direction: string): WriteModel => ({
  when: { at: "type", is: direction },
  type: "aws_security_group",
  by: { id: "security_group_id" },
  path: direction,
  fields: {
    protocol: "protocol",
    from_port: "from_port",
    to_port: "to_port",
    cidr_blocks: "cidr_blocks",
    ipv6_cidr_blocks: "ipv6_cidr_blocks",
    prefix_list_ids: "prefix_list_ids",
    security_groups: "source_security_group_id",
    self: "self",
  },
  evidence: page("security_group_rule"),
});

export function network(): WrittenFacts {
  const inVpc: ResourceModel = { uses: [holding("vpc_id", "aws_vpc", api("ec2 DeleteVpc"))] };
  const inGroups = holding("security_groups", "aws_security_group", api("ec2 DeleteSecurityGroup"));
  const balancer: ResourceModel = {
    ...uniqueBy(["name"], api("elbv2 CreateLoadBalancer"), { space: "aws_lb" }),
    uses: [holding("subnets", "aws_subnet"), inGroups],
  };
  const targetGroup = uniqueBy(["name"], api("elbv2 CreateTargetGroup"), { space: "aws_lb_target_group" });
  const listener: ResourceModel = {
    uses: [
      holding(
        "default_action.target_group_arn",
        "aws_lb_target_group|aws_alb_target_group",
        api("elbv2 DeleteTargetGroup"),
        "arn",
      ),
    ],
  };
  return {
    resources: {
      aws_vpc: {
        renewed: [
          { paths: ["ipv6_cidr_block", "ipv6_association_id"], when: { changed: "assign_generated_ipv6_cidr_block" } },
        ],
      },
      aws_vpc_endpoint: inVpc,
      aws_subnet: inVpc,
      aws_route_table: inVpc,
      aws_network_acl: inVpc,
      aws_nat_gateway: {
        uses: [holding("subnet_id", "aws_subnet"), holding("allocation_id", "aws_eip", api("ec2 ReleaseAddress"))],
      },
      aws_network_interface: { uses: [holding("subnet_id", "aws_subnet"), inGroups] },
      aws_route: uniqueBy(["destination_cidr_block", "route_table_id"]),
      aws_route_table_association: uniqueBy(["subnet_id"]),
      aws_security_group: { ...inVpc, ...uniqueBy(["name", "vpc_id"], api("ec2 CreateSecurityGroup"), { fold: true }) },
      aws_security_group_rule: { writes: [ruleOfGroup("ingress"), ruleOfGroup("egress")] },
      aws_lb: balancer,
      aws_alb: balancer,
      aws_lb_target_group: targetGroup,
      aws_alb_target_group: targetGroup,
      aws_lb_listener: listener,
      aws_alb_listener: listener,
    },
  };
}
