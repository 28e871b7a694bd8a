// What replaces an object, and the defaults that rules and callers read.
import type { ResourceModel } from "../../../knowledge/model.js";
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FamilyModel, ReplacementModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { objectKinds, source, typesOf } from "./kinds.js";

const under = (block: string, names: string): string[] => names.split(" ").map((name) => `${block}.${name}`);

const CLAIM = "access_modes resources.limits selector volume_name storage_class_name volume_mode";
const JOB = "backoff_limit_per_index completions completion_mode selector";

const FIXED: Readonly<Record<string, readonly string[]>> = {
  ClusterRoleBinding: ["role_ref"],
  CronJob: under("spec.job_template.spec", JOB),
  DaemonSet: ["spec.selector.#"],
  Deployment: ["spec.selector"],
  Job: under("spec", `${JOB} template.spec`),
  PersistentVolume: ["spec.volume_mode"],
  PersistentVolumeClaim: under("spec", CLAIM),
  Pod: under("spec", "container init_container volume node_selector service_account_name restart_policy"),
  PriorityClass: ["value", "preemption_policy"],
  PodDisruptionBudget: ["spec"],
  ResourceQuota: ["spec.scopes"],
  RoleBinding: ["role_ref"],
  Secret: ["type"],
  Service: under("spec", "cluster_ip cluster_ips load_balancer_class health_check_node_port"),
  StatefulSet: [
    ...under("spec", "pod_management_policy revision_history_limit selector service_name"),
    ...under("spec.volume_claim_template", "# metadata.name"),
    ...under("spec.volume_claim_template.spec", CLAIM),
  ],
  StorageClass: ["parameters", "storage_provisioner", "volume_binding_mode", "mount_options"],
};

const DEFAULTS: Readonly<Record<string, ResourceModel["defaults"]>> = {
  HorizontalPodAutoscaler: { "spec.min_replicas": 1 },
  Job: { "spec.completions": 1 },
  PersistentVolume: { "spec.claim_ref.namespace": "default", "spec.volume_mode": "Filesystem" },
  PersistentVolumeClaim: { wait_until_bound: true },
  Secret: { type: "Opaque" },
  Service: { "spec.type": "ClusterIP", "spec.port.protocol": "TCP" },
  StorageClass: { volume_binding_mode: "Immediate", reclaim_policy: "Delete" },
};

const SIZE = "spec.resources.requests.storage";

/** Sizes in different units are not compared. */
const IS_SMALLER: RuleCondition = {
  all: [
    { at: SIZE, below: `prior.${SIZE}` },
    { at: { of: SIZE, match: "(\\D+)$" }, equals: { of: `prior.${SIZE}`, match: "(\\D+)$" } },
  ],
};

const replacing = (kinds: readonly string[], ...replaces: ReplacementModel[]): FamilyModel => ({
  types: kinds.flatMap(typesOf),
  replaces,
  evidence: source("resource_kubernetes_*"),
});

const fixedIn = (path: string): FamilyModel => ({
  types: "kubernetes_*",
  has: [path],
  replaces: [{ paths: [path] }],
  evidence: source("schema_metadata"),
});

const settingsByType = (): WrittenFacts["resources"] =>
  Object.fromEntries(
    objectKinds().flatMap(({ name, isNamespaced, types }) => {
      const defaults = { ...(isNamespaced && { "metadata.namespace": "default" }), ...DEFAULTS[name] };
      return types.map((type) => [type, { legacy: true, defaults }]);
    }),
  );

export const planning = (): WrittenFacts => ({
  families: [
    ...under("metadata", "name generate_name namespace").map(fixedIn),
    ...Object.entries(FIXED).map(([kind, paths]) => replacing([kind], { paths })),
    replacing(["ConfigMap", "Secret"], { paths: ["data", "binary_data", "immutable"], when: "prior.immutable" }),
    replacing(["PersistentVolumeClaim"], { paths: ["spec.resources.requests"], when: IS_SMALLER }),
    {
      types: typesOf("StatefulSet"),
      guards: [
        {
          on: "update",
          kind: "one-way",
          when: { changed: "spec.volume_claim_template.spec.resources.requests" },
          because: "the cluster allows no change to a stateful set's claim templates",
        },
      ],
    },
  ],
  resources: settingsByType(),
});
