// What keeps a volume from being deleted, and which objects hold data or serve.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FamilyModel, WaitModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { issue, objectNamed, source, typesOf } from "./kinds.js";

/** The provider polls until a claim is bound, and until a claim or a volume has lost its finalizer and gone. */
const CLAIM_WAITS: WaitModel = { evidence: source("resource_kubernetes_persistent_volume_claim_v1") };
const VOLUME_WAITS: WaitModel = { evidence: source("resource_kubernetes_persistent_volume_v1") };

/** Kinds, and where they describe their pods. */
type Pods = readonly [kinds: readonly string[], pod: string];

const MOUNTERS: readonly Pods[] = [
  [["Deployment", "StatefulSet", "DaemonSet", "ReplicationController"], "spec.template.spec"],
  [["Pod"], "spec"],
];

const claimsIn = (pod: string): string => `${pod}.volume.persistent_volume_claim.claim_name`;

const isMountedBy = ([kinds, pod]: Pods): RuleCondition => ({
  exists: { type: kinds.flatMap(typesOf), by: { [claimsIn(pod)]: "metadata.name" }, same: ["metadata.namespace"] },
});

const mounting = ([kinds, pod]: Pods): FamilyModel => ({
  types: kinds.flatMap(typesOf),
  uses: [
    {
      ...objectNamed("PersistentVolumeClaim", claimsIn(pod)),
      waits: CLAIM_WAITS,
      ...(pod !== "spec" && { when: { not: { at: "spec.replicas", is: 0 } } }),
    },
  ],
  evidence: issue(1747),
});

export const workloads = (): WrittenFacts => ({
  families: [
    ...MOUNTERS.map(mounting),
    {
      types: typesOf("PersistentVolumeClaim"),
      uses: [
        { ...objectNamed("PersistentVolume", "spec.volume_name", false), waits: VOLUME_WAITS },
        {
          type: typesOf("PersistentVolume"),
          by: { "spec.claim_ref.name": "metadata.name", "spec.claim_ref.namespace": "metadata.namespace" },
          waits: VOLUME_WAITS,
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
              { not: { any: MOUNTERS.map(isMountedBy) } },
            ],
          },
          waits: CLAIM_WAITS,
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
