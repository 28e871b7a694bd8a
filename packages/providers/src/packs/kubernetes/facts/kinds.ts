// The kinds of object that have resource types of their own.
import type { RelationModel, Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";

export interface ObjectKind {
  readonly name: string;
  /** The part of `apiVersion` before the slash. */
  readonly group: string;
  readonly isNamespaced: boolean;
  /** One for each version that the provider has a type for. */
  readonly types: readonly string[];
}

/** By group. A kind of the whole cluster ends in `/`. */
const KINDS = {
  "": `ConfigMap Endpoints LimitRange Namespace/ PersistentVolume/ PersistentVolumeClaim Pod ReplicationController
    ResourceQuota Secret Service ServiceAccount`,
  apps: "DaemonSet Deployment StatefulSet",
  batch: "CronJob Job",
  autoscaling: "HorizontalPodAutoscaler",
  policy: "PodDisruptionBudget",
  "admissionregistration.k8s.io": "MutatingWebhookConfiguration/ ValidatingWebhookConfiguration/",
  "apiregistration.k8s.io": "APIService/",
  "networking.k8s.io": "Ingress IngressClass/ NetworkPolicy",
  "rbac.authorization.k8s.io": "ClusterRole/ ClusterRoleBinding/ Role RoleBinding",
  "scheduling.k8s.io": "PriorityClass/",
  "storage.k8s.io": "CSIDriver/ StorageClass/",
};

export function typesOf(kind: string): string[] {
  const type = `kubernetes_${kind.replace(/(?<=.)[A-Z](?=[a-z])/g, "_$&").toLowerCase()}`;
  if (kind === "DaemonSet") return ["kubernetes_daemonset", `${type}_v1`];
  const versions = kind === "HorizontalPodAutoscaler" ? ["", "_v1", "_v2", "_v2beta2"] : ["", "_v1"];
  return versions.map((version) => type + version);
}

export const objectKinds = (): ObjectKind[] =>
  Object.entries(KINDS).flatMap(([group, kinds]) =>
    kinds.split(/\s+/).map((kind) => {
      const name = kind.replace("/", "");
      return { name, group, isNamespaced: name === kind, types: typesOf(name) };
    }),
  );

/** The object of a kind with the name at a path, in this object's namespace if the kind has namespaces. */
export const objectNamed = (kind: string, name: Term, isNamespaced = true): RelationModel => ({
  type: typesOf(kind),
  by: { "metadata.name": name },
  ...(isNamespaced && { same: ["metadata.namespace"] }),
});

export const manifestOf = (kind: string, by: RelationModel["by"]): RelationModel => ({
  type: "kubernetes_manifest",
  by,
  where: { at: "other.manifest.kind", is: kind },
});

export const source = (file: string): FactSource => `source: kubernetes/${file}.go`;

export const issue = (number: number): FactSource => `issue: hashicorp/terraform-provider-kubernetes#${number}`;
