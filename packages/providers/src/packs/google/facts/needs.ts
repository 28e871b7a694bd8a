// What an object needs although none of its arguments names it.
import type { RelationModel, RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource, FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, holding, issue, linkedAt, nameIn, page, types } from "./rules.js";

/** A network that the configuration made has nothing in it but what the configuration put there. */
const isNewNetwork = (path: string): RuleCondition => ({
  exists: { type: "google_compute_network", by: { name: nameIn(path) }, anywhere: true },
});

function onPrivateServices(type: string, path: string, evidence?: FactSource, only: RuleCondition = true): FamilyModel {
  const when = { all: [path, only] };
  const connection = {
    type: "google_service_networking_connection",
    same: [nameIn(`network|${path}`)],
    anywhere: true,
  };
  const because = "its network has no google_service_networking_connection yet";
  return {
    types: types(type),
    needs: [{ on: "create", when, objects: [connection], required: isNewNetwork(path), because }],
    uses: [{ ...holding(connection), when }],
    ...(evidence && { evidence: [evidence, issue(19908)] }),
  };
}

const grantsOn = (name: string): string[] => types(`${name}_iam_member ${name}_iam_binding ${name}_iam_policy`);

const projectRole = (matches: string): RelationModel => ({
  type: types("project_iam_member project_iam_binding"),
  where: { at: "other.role", matches },
  anywhere: true,
});

/** A grant may also come from outside, so only a configuration that makes both the key and such grants is held to it. */
function encryptedBy(type: string, path: string, evidence?: FactSource): FamilyModel {
  const onKey = { type: grantsOn("kms_crypto_key"), by: { crypto_key_id: path }, anywhere: true };
  const onRing = { type: grantsOn("kms_key_ring"), anywhere: true };
  return {
    types: types(type),
    needs: [
      {
        on: "create",
        when: { exists: linkedAt(path, "kms_crypto_key") },
        objects: [onKey, onRing, projectRole("cloudkms")],
        required: { declared: onKey.type },
        because: "the service's agent has not been granted the use of its key yet",
      },
    ],
    ...(evidence && { evidence }),
  };
}

/** From the types to the service that must be enabled for them. */
const SERVICES = {
  "alloydb_*": "alloydb",
  artifact_registry_repository: "artifactregistry",
  "cloud_run_service cloud_run_v2_*": "run",
  cloud_scheduler_job: "cloudscheduler",
  cloud_tasks_queue: "cloudtasks",
  "cloudfunctions_function cloudfunctions2_function": "cloudfunctions",
  composer_environment: "composer",
  "compute_network compute_instance compute_*address compute_*disk": "compute",
  container_cluster: "container",
  dns_managed_zone: "dns",
  filestore_instance: "file",
  kms_key_ring: "cloudkms",
  "pubsub_topic pubsub_subscription": "pubsub",
  "redis_instance redis_cluster": "redis",
  secret_manager_secret: "secretmanager",
  service_networking_connection: "servicenetworking",
  spanner_instance: "spanner",
  vpc_access_connector: "vpcaccess",
  workflows_workflow: "workflows",
};

/** Only a service that a destroy really disabled is known to be off. */
function onService([names, service]: [string, string]): FamilyModel {
  const enabling = { type: "google_project_service", by: { service: { value: `${service}.googleapis.com` } } };
  return {
    types: types(`${names} !*_iam_*`),
    needs: [
      {
        on: service === "cloudkms" ? "create" : ["create", "delete"],
        when: { not: { exists: enabling } },
        objects: [{ ...enabling, where: "other.disable_on_destroy" }],
        because: `${service}.googleapis.com is disabled`,
      },
    ],
    evidence: [page("google_project_service"), issue(16883)],
  };
}

const PRIVATE_ACCESS = "PRIVATE_SERVICE_ACCESS";

const PROXY_SUBNET: RelationModel = {
  type: "google_compute_subnetwork",
  same: [nameIn("network"), "place.region"],
  where: { at: "other.purpose", in: ["REGIONAL_MANAGED_PROXY", "INTERNAL_HTTPS_LOAD_BALANCER"] },
  anywhere: true,
};

const IS_PROXIED: RuleCondition = { at: "load_balancing_scheme", in: ["INTERNAL_MANAGED", "EXTERNAL_MANAGED"] };

export const needs = (): WrittenFacts => ({
  families: [
    onPrivateServices("sql_database_instance", "settings.ip_configuration.private_network", issue(3245)),
    onPrivateServices("redis_instance", "authorized_network", page("redis_instance"), {
      at: "connect_mode",
      is: PRIVATE_ACCESS,
    }),
    onPrivateServices("filestore_instance", "networks.network", undefined, {
      at: "networks.connect_mode",
      is: PRIVATE_ACCESS,
    }),
    onPrivateServices("memcache_instance", "authorized_network"),
    onPrivateServices("cloudbuild_worker_pool", "network_config.peered_network"),
    encryptedBy("storage_bucket", "encryption.default_kms_key_name", page("storage_bucket")),
    encryptedBy(
      "secret_manager_secret",
      "replication.auto.customer_managed_encryption.kms_key_name",
      page("secret_manager_secret"),
    ),
    encryptedBy("sql_database_instance", "encryption_key_name"),
    encryptedBy("artifact_registry_repository", "kms_key_name"),
    encryptedBy("compute_disk", "disk_encryption_key.kms_key_self_link", page("compute_disk")),
    encryptedBy("container_cluster", "database_encryption.key_name"),
    ...Object.entries(SERVICES).map(onService),
  ],
  resources: byType({
    storage_notification: {
      needs: [
        {
          on: "create",
          when: { exists: { type: "google_pubsub_topic", by: { name: nameIn("topic") }, anywhere: true } },
          objects: [
            { type: grantsOn("pubsub_topic"), same: [nameIn("topic")], anywhere: true },
            projectRole("pubsub|editor|owner"),
          ],
          required: { declared: grantsOn("pubsub_topic") },
          because: "the storage service's agent may not publish to the topic yet",
        },
      ],
      evidence: page("storage_notification"),
    },
    compute_forwarding_rule: {
      needs: [
        {
          on: "create",
          when: IS_PROXIED,
          objects: [PROXY_SUBNET],
          required: isNewNetwork("network"),
          because: "its network has no proxy-only subnetwork in this region yet",
        },
      ],
      evidence: page("compute_forwarding_rule"),
    },
    alloydb_instance: {
      needs: [
        {
          on: "create",
          when: { at: "instance_type", is: "READ_POOL" },
          objects: [
            {
              type: "google_alloydb_instance",
              same: ["cluster"],
              where: { at: "other.instance_type", in: ["PRIMARY", "SECONDARY"] },
            },
          ],
          required: { exists: linkedAt("cluster", "alloydb_cluster") },
          because: "its cluster has no primary instance yet",
        },
      ],
      evidence: page("alloydb_instance"),
    },
  }),
});
