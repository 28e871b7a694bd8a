// What the real provider was seen to do against an emulator, and that no other topic says.
import type { EquivalenceModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, type Row, recording, table, to, words } from "./rules.js";

const same = (type: string, rule: EquivalenceModel): Row<"equivalent"> => [
  type,
  { ...rule, evidence: recording("settings") },
];

/** Two spellings are the same once both are ignored. */
const PROTOCOLS = ["tcp|6", "udp|17", "icmp|1", "all|-1"];

/** A create of a queue that exists is refused if it sends one of these with another value. */
const QUEUE_SETTINGS = `delay_seconds max_message_size message_retention_seconds receive_wait_time_seconds
  visibility_timeout_seconds`;

const queueUnlikeItsNamesake = (): Row<"guards"> => {
  const any = words(QUEUE_SETTINGS).map((at) => ({ all: [at, { not: { at, equals: `other.${at}` } }] }));
  return [
    "sqs_queue",
    {
      on: "create",
      kind: "invalid",
      when: { exists: { ...to("sqs_queue"), same: ["name"], where: { any } } },
      because: "a queue of that name exists with other settings",
      evidence: [api("sqs CreateQueue"), recording("names")],
    },
  ];
};

export const emulated = (): WrittenFacts =>
  joinedFacts([
    // The provider takes a role out of its profiles before it deletes it.
    table("writes", [
      [
        "iam_role",
        {
          ...to("iam_instance_profile", { role: "name" }),
          // An update would withdraw the very name by which it then looks for the profile.
          when: { not: "prior.name" },
          path: "role",
          value: "name",
          evidence: recording("relations"),
        },
      ],
    ]),
    table("guards", [queueUnlikeItsNamesake()]),
    table("equivalent", [
      same("ecs_task_definition", { paths: "container_definitions", form: "json", ignore: '"essential":true,' }),
      same("route53_record", { paths: "name", ignore: "\\.$", fold: true }),
      same("kms_alias", { paths: "target_key_id", ignore: "^arn:.*:key/" }),
      ...PROTOCOLS.map((spellings) => same("security_group_rule", { paths: "protocol", ignore: `^(${spellings})$` })),
    ]),
    table("replaces", [
      [
        "vpc",
        {
          paths: ["instance_tenancy"],
          when: { at: "instance_tenancy", is: "dedicated" },
          evidence: recording("settings"),
        },
      ],
    ]),
  ]);
