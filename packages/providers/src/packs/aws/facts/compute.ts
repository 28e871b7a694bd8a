import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, holding, issue, uniqueBy } from "./rules.js";

export function compute(): WrittenFacts {
  const inCluster = [
    { type: "aws_eks_cluster", by: { name: "cluster_name" }, keeps: true, evidence: api("eks DeleteCluster") },
  ];
  return {
    resources: {
      aws_instance: {
        uses: [
          holding("subnet_id", "aws_subnet", api("ec2 DeleteSubnet")),
          holding("vpc_security_group_ids", "aws_security_group", api("ec2 DeleteSecurityGroup")),
        ],
      },
      aws_launch_template: uniqueBy(["name"]),
      aws_launch_configuration: uniqueBy(["name"], api("autoscaling CreateLaunchConfiguration")),
      aws_key_pair: uniqueBy(["key_name"], api("ec2 ImportKeyPair")),
      aws_placement_group: uniqueBy(["name"], api("ec2 CreatePlacementGroup")),
      aws_autoscaling_group: {
        ...uniqueBy(["name"], api("autoscaling CreateAutoScalingGroup")),
        uses: [
          holding(
            "launch_configuration",
            "aws_launch_configuration",
            api("autoscaling DeleteLaunchConfiguration"),
            "name",
          ),
        ],
      },
      aws_eks_cluster: uniqueBy(["name"], api("eks CreateCluster")),
      aws_eks_node_group: {
        ...uniqueBy(["node_group_name", "cluster_name"], api("eks CreateNodegroup")),
        parents: inCluster,
      },
      aws_eks_fargate_profile: { ...uniqueBy(["fargate_profile_name", "cluster_name"]), parents: inCluster },
      aws_eks_addon: uniqueBy(["addon_name", "cluster_name"], api("eks CreateAddon")),
      aws_eks_access_entry: uniqueBy(["principal_arn", "cluster_name"], api("eks CreateAccessEntry")),
      aws_ecr_repository: uniqueBy(["name"], api("ecr CreateRepository")),
      aws_lambda_function: uniqueBy(["function_name"], api("lambda CreateFunction")),
      aws_lambda_alias: uniqueBy(["name", "function_name"], api("lambda CreateAlias")),
      aws_lambda_permission: {
        parents: [
          { type: "aws_lambda_function", by: { "function_name|arn": "function_name" }, evidence: issue(20598) },
        ],
      },
      aws_api_gateway_stage: {
        uses: [holding("deployment_id", "aws_api_gateway_deployment", api("apigateway DeleteDeployment"))],
      },
    },
  };
}
