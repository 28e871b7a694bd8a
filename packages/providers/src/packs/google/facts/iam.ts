// A policy sets all roles of a resource, a binding all members of one role, and a member one entry of that.
import type { Term } from "../../../knowledge/rule-language.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, childOf, issue, namedAt, nameIn, page, reallyDeleted, source, types } from "./rules.js";

/** The resource that a grant is on: by its arguments, or by its id where one gives a name and the other a link. */
const RESOURCE: Term = [
  { arguments: ["*", "!role", "!member", "!policy_data"] },
  { of: "id", match: "^(.+?)/(?:(?:projects|organizations)/[^/]+/)?roles/" },
];

const ROLE: readonly Term[] = ["role", "condition.title", "condition.expression", "condition.description"];

const INTO_POLICY = { type: "google_$1_iam_policy", same: [RESOURCE], path: "policy_data", json_key: "bindings" };

const GRANTS = "_iam_member _iam_binding _iam_policy".split(" ");

const grantsOn = (name: string): string[] => GRANTS.map((kind) => `google_${name}${kind}`);

/** Where a grant's id does not start with its resource's: the argument, and the type that it names. */
const NAMED_RESOURCES: readonly (readonly [grant: string, argument: string, type?: string])[] = [
  ["storage_bucket", "bucket"],
  ["cloud_run_service", "service"],
  ["cloudfunctions_function", "cloud_function"],
  ["pubsub_subscription", "subscription"],
  ["bigtable_instance", "instance"],
  ["spanner_database", "database"],
  ["iap_tunnel_instance", "instance", "compute_instance"],
  ["iap_web_backend_service", "web_backend_service", "compute_backend_service"],
];

const EMAIL = "{account_id}@{project}.iam.gserviceaccount.com";

export const iam = (): WrittenFacts => ({
  families: [
    {
      types: "google_*_iam_member",
      has: ["role", "member"],
      one_per: [{ of: [RESOURCE, "member", ...ROLE], paths: [] }],
      writes: [
        { type: "google_$1_iam_binding", same: [RESOURCE, ...ROLE], path: "members", entry: "member" },
        { ...INTO_POLICY, fields: { role: "role", members: ["member"] } },
      ],
      evidence: [page("*_iam"), issue(3621)],
    },
    {
      types: "google_*_iam_binding",
      has: ["role", "members"],
      one_per: [{ of: [RESOURCE, ...ROLE], paths: ["members"] }],
      writes: [{ ...INTO_POLICY, fields: { role: "role", members: ["members"] } }],
      evidence: page("*_iam"),
    },
    {
      types: "google_*_iam_policy",
      has: ["policy_data"],
      one_per: [{ of: [RESOURCE], paths: ["policy_data"] }],
      equivalent: [{ paths: "policy_data", form: "policy" }],
      evidence: page("*_iam"),
    },
    {
      types: "google_*_iam_audit_config",
      one_per: [{ of: [{ arguments: "*" }], paths: ["audit_log_config"] }],
      evidence: page("google_project_iam"),
    },
    {
      types: grantsOn("*"),
      parents: [
        {
          type: "google_$1",
          by: { id: ["id", { of: "id", ancestors: true }] },
          where: reallyDeleted("other."),
          anywhere: true,
        },
      ],
      evidence: [issue(11650), issue(7235)],
    },
    ...NAMED_RESOURCES.map(([grant, argument, type = grant]) => ({
      types: grantsOn(grant),
      parents: [childOf({ type: types(type), by: { name: nameIn(argument) } })],
      evidence: [
        issue(11650),
        issue(5727),
        "issue: terraform-google-modules/terraform-google-cloud-storage#430" as const,
      ],
    })),
    {
      // The service behind a function has the function's name.
      types: [...grantsOn("cloud_run_service"), ...grantsOn("cloud_run_v2_service")],
      parents: [childOf(namedAt("service|name", "cloudfunctions2_function cloud_run_v2_service"))],
      evidence: [issue(18308), issue(15264)],
    },
    {
      types: types("bigquery_dataset_iam_member bigquery_dataset_iam_binding"),
      writes: [
        {
          type: "google_bigquery_dataset",
          by: { dataset_id: nameIn("dataset_id") },
          path: "access",
          fields: { role: "role", iam_member: "member|members" },
        },
      ],
      evidence: page("bigquery_dataset_iam"),
    },
  ],
  resources: byType({
    service_account: {
      known_at_plan: [
        { path: "email", value: EMAIL },
        { path: "member", value: `serviceAccount:${EMAIL}` },
      ],
      evidence: source("resourcemanager", "google_service_account"),
    },
  }),
});
