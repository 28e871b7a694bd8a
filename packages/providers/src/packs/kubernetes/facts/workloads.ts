// What keeps a volume from being deleted, and which objects hold data or serve.
import type { FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { issue, objectNamed, typesOf } from "./kinds.js";

const mounting = (kinds: readonly string[], pod: string): FamilyModel => ({
  types: kinds.flatMap(typesOf),
  uses: [
    {
      ...objectNamed("PersistentVolumeClaim", `${pod}.volume.persistent_volume_claim.claim_name`),
      ...(pod !== "spec" && { when: { not: { at: "spec.replicas", is: 0 } } }),
    },
  ],
  evidence: issue(1747),
});

export const workloads = (): WrittenFacts => ({
  families: [
    mounting(["Deployment", "StatefulSet", "DaemonSet", "ReplicationController"], "spec.template.spec"),
    mounting(["Pod"], "spec"),
    {
      types: typesOf("PersistentVolumeClaim"),
      uses: [
        objectNamed("PersistentVolume", "spec.volume_name", false),
        {
          type: typesOf("PersistentVolume"),
          by: { "spec.claim_ref.name": "metadata.name", "spec.claim_ref.namespace": "metadata.namespace" },
        },
      ],
      holds_data: [{ evidence: "docs: r/persistent_volume_claim_v1" }],
      evidence: issue(2831),
    },
    {
      types: typesOf("PersistentVolumeClaim"),
      guards: [
        {
          on: "create",
          kind: "needs-argument",
          when: {
            all: [
              "wait_until_bound",
              {
                exists: {
                  ...objectNamed("StorageClass", "spec.storage_class_name", false),
                  where: { at: "other.volume_binding_mode", is: "WaitForFirstConsumer" },
                },
              },
            ],
          },
          because: "its class binds it only once a pod uses it, and wait_until_bound is not false",
        },
      ],
    },
    {
      types: ["Deployment", "StatefulSet", "DaemonSet", "Service", "Ingress"].flatMap(typesOf),
      serves: [{}],
      evidence: "docs: r/*",
    },
  ],
});
