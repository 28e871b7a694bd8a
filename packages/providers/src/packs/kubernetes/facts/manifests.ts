// A manifest is planned against the cluster's schema, so the definition of a custom kind must be there before the plan.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { NeedModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { manifestOf } from "./kinds.js";
import { inNamespace, objectName } from "./namespaces.js";

const GROUP: Term = { of: "manifest.apiVersion", match: "^(.+)/" };

const IS_CUSTOM: RuleCondition = { at: GROUP, matches: "\\.(?!k8s\\.io$)[^.]+$" };

/** The charts that define a group's kinds, where the chart is not named after the group's domain. */
const CHARTS = {
  "argoproj\\.io": "argo-?cd",
  "monitoring\\.coreos\\.com": "prometheus-(stack|operator)",
  "istio\\.io": "^(istio[-/])?base$",
  "elbv2\\.k8s\\.aws": "aws-load-balancer-controller",
  "karpenter\\.k8s\\.aws": "karpenter",
  "k8s\\.elastic\\.co": "eck-operator",
  "postgresql\\.cnpg\\.io": "cloudnative-pg",
  "strimzi\\.io": "strimzi",
};

const releases = (): RelationModel[] => [
  { type: "helm_release", by: { "chart|name": { of: GROUP, match: "([^.]+)\\.[^.]+$" } } },
  {
    type: "helm_release",
    where: {
      any: Object.entries(CHARTS).map(([group, chart]) => ({
        all: [
          { at: GROUP, matches: `${group}$` },
          { at: "other.chart", matches: chart },
        ],
      })),
    },
  },
];

export function manifests(): WrittenFacts {
  const definition = manifestOf("CustomResourceDefinition", {
    "manifest.spec.names.kind": "manifest.kind",
    "manifest.spec.group": GROUP,
  });
  const needsDefinition: NeedModel = {
    on: "plan",
    // Another provider's manifests may hold the definition, and cannot be read.
    when: { all: [IS_CUSTOM, { not: { declared: "kubectl_*" } }] },
    objects: [definition, ...releases()],
    because: "the cluster does not know its kind until the definition has been applied, whatever depends_on says",
  };
  const { parents = [], needs = [] } = inNamespace("manifest.metadata.namespace");
  const identity = ["apiVersion", "kind", "metadata.name", "metadata.namespace"].map((path) => `manifest.${path}`);
  return {
    resources: {
      kubernetes_manifest: {
        ...objectName("manifest.metadata.name", "manifest.kind", GROUP, "manifest.metadata.namespace"),
        parents: [...parents, definition],
        needs: [...needs, needsDefinition],
        replaces: [{ paths: identity }],
        evidence: "source: manifest/provider/plan.go",
      },
    },
  };
}
