// Resources that write a part of an object which another resource owns.
import type { ResourceModel } from "../../../knowledge/model.js";
import type { RelationModel, RuleCondition } from "../../../knowledge/rule-language.js";
import type { FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { issue, objectKinds, objectNamed, source, typesOf } from "./kinds.js";

const autoscalers = (): FamilyModel => ({
  types: typesOf("HorizontalPodAutoscaler"),
  writes: ["Deployment", "StatefulSet", "ReplicationController"].map((kind) => ({
    ...objectNamed(kind, "spec.scale_target_ref.name"),
    when: { at: "spec.scale_target_ref.kind", is: kind },
    // No replicas switches the autoscaler off.
    where: { not: { at: "other.spec.replicas", is: 0 } },
    path: "spec.replicas",
    at_least: "spec.min_replicas",
    at_most: "spec.max_replicas",
  })),
  evidence: issue(584),
});

function patching(map: "labels" | "annotations"): ResourceModel {
  const targets = objectKinds().map(({ name, isNamespaced }): RelationModel & { when: RuleCondition } => ({
    ...objectNamed(name, "metadata.name", isNamespaced),
    when: { at: "kind", is: name },
  }));
  // An owner does not read back the keys of Kubernetes itself, nor those that the provider is told to ignore.
  const isSeen = { not: { any: [{ at: map, matches: "kubernetes\\.io/" }, `provider.ignore_${map}`] } };
  return {
    parents: targets,
    writes: targets.map((target) => ({
      ...target,
      when: { all: [target.when, isSeen] },
      path: `metadata.${map}`,
      entry: map,
    })),
    replaces: [{ paths: ["api_version", "kind"] }],
    evidence: [source(`resource_kubernetes_${map}`), source("structures")],
  };
}

function filling(kind: string, file: string): ResourceModel {
  const owner = objectNamed(kind, "metadata.name");
  return {
    defaults: { "metadata.namespace": "default" },
    parents: [owner],
    needs: [{ on: "create", objects: [owner] }],
    writes: [{ ...owner, path: "data", entry: "data" }],
    evidence: source(file),
  };
}

export const secondOwners = (): WrittenFacts => ({
  families: [autoscalers()],
  resources: {
    kubernetes_labels: patching("labels"),
    kubernetes_annotations: patching("annotations"),
    kubernetes_config_map_v1_data: filling("ConfigMap", "resource_kubernetes_config_map_v1_data"),
    kubernetes_secret_v1_data: filling("Secret", "resource_kubernetes_secret_v1_data"),
  },
});
