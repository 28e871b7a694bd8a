// What controllers write on an object, and which objects they must outlive.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { issue, objectNamed, source, typesOf } from "./kinds.js";

const ANNOTATIONS = "metadata.annotations";

const annotated = (matches: string): RuleCondition => ({ at: ANNOTATIONS, matches });

/** The controller holds the object with a finalizer until it has removed the load balancer. */
const balanced = (types: readonly string[], ...signs: RuleCondition[]): FamilyModel => ({
  types,
  needs: [
    {
      on: "delete",
      when: { any: signs },
      objects: [{ type: "helm_release", where: { at: "other.chart", matches: "aws-load-balancer-controller" } }],
      because: "the load balancer controller, which must remove its finalizer, has gone",
      waits: {
        evidence: ["ingress_v1", "ingress_v1beta1", "service_v1"].map((kind) => source(`resource_kubernetes_${kind}`)),
      },
    },
  ],
  evidence: "issue: hashicorp/terraform-provider-helm#474",
});

const autoscaled = (kind: string): FamilyModel => ({
  types: typesOf(kind),
  with_use: [
    {
      changes: "spec.replicas",
      because: "an autoscaler changes it",
      when: {
        all: [
          { at: "spec.replicas", above: 0 },
          {
            exists: {
              ...objectNamed("HorizontalPodAutoscaler", "metadata.name"),
              by: { "spec.scale_target_ref.name": "metadata.name" },
              where: {
                all: [
                  { at: "other.spec.scale_target_ref.kind", is: kind },
                  { at: "other.spec.min_replicas", below: "other.spec.max_replicas" },
                ],
              },
            },
          },
        ],
      },
    },
  ],
  evidence: issue(584),
});

export const controllers = (): WrittenFacts => ({
  families: [
    balanced(typesOf("Ingress"), annotated('ingress\\.class":"alb"|"alb\\.ingress\\.kubernetes\\.io/')),
    balanced(["kubernetes_ingress_v1"], { at: "spec.ingress_class_name", is: "alb" }),
    balanced(typesOf("Service"), annotated('aws-load-balancer-type":"(external|nlb-ip)"'), {
      at: "spec.load_balancer_class",
      is: "service.k8s.aws/nlb",
    }),
    ...["Deployment", "StatefulSet", "ReplicationController"].map(autoscaled),
    {
      types: typesOf("Service"),
      stored: [
        {
          path: ANNOTATIONS,
          adds: { "cloud.google.com/neg-status": '{"network_endpoint_groups":{}}' },
          when: {
            all: [annotated("exposed_ports"), { not: annotated("neg-status") }, { not: "provider.ignore_annotations" }],
          },
        },
      ],
      evidence: issue(445),
    },
  ],
});
