import { describe, expect, test } from "vitest";
import { block, CloudBench } from "../cloud/cloud-bench.js";

const google = (address, body) => block(`google_${address}`, body);

function benchWith(text) {
  const bench = new CloudBench();
  bench.applied(text);
  return bench;
}

const planAfter = (...texts) => {
  const bench = new CloudBench();
  for (const text of texts) bench.applied(text);
  return bench.plan();
};

const network = (more = "") => google("compute_network.n", `name = "n";${more}`);
const topic = (name, more = "") => google(`pubsub_topic.${name}`, `name = "events";${more}`);
const bucket = (more = "", location = "EU") =>
  google("storage_bucket.b", `name = "files";location = "${location}";${more}`);
const machine = (more = "", type = "e2-small") =>
  google(
    "compute_instance.vm",
    `name = "web";zone = "us-east1-b";machine_type = "${type}";boot_disk {;source = "root";};network_interface {;network = "default";};${more}`,
  );

describe("names", () => {
  test("an id is unique, and so each project has its own names", () => {
    expect(new CloudBench().apply(topic("a") + topic("b")).refusal).toMatchObject({ rule: "names", isGuess: false });
    expect(planAfter(topic("a") + topic("b", 'project = "other-project"'))).toEqual([]);
  });

  test.each([
    ["kms_key_ring.r", 'name = "ring";location = "us"', false],
    ["iam_workload_identity_pool.p", 'workload_identity_pool_id = "pool"', false],
    ["firestore_database.d", 'name = "main";location_id = "nam5";type = "FIRESTORE_NATIVE"', false],
    [
      "firestore_database.d",
      'name = "main";location_id = "nam5";type = "FIRESTORE_NATIVE";deletion_policy = "DELETE"',
      true,
    ],
    ["pubsub_topic.t", 'name = "events"', true],
  ])("%s with %s can be made again: %s", (address, body, isFree) => {
    const bench = benchWith(google(address, body));
    expect(bench.destroy().ok).toBe(true);
    expect(bench.apply().refusal?.rule).toBe(isFree ? undefined : "held-names");
  });
});

describe("grants", () => {
  const on = (kind, name, body) => google(`pubsub_topic_iam_${kind}.${name}`, body);
  const binding = (name, who) =>
    on("binding", name, `topic = "events";role = "roles/viewer";members = ["user:${who}@example.com"]`);
  const member = (role, where = "events") =>
    on("member", "m", `topic = "${where}";role = "roles/${role}";member = "user:m@example.com"`);
  const policy = on("policy", "p", 'topic = "events";policy_data = jsonencode({ bindings = [] })');

  test.each([
    ["a binding and a member of one role", binding("a", "a") + member("viewer"), 1],
    [
      "the same, by name and by id",
      binding("a", "a") + member("viewer", "projects/simulated-project/topics/events"),
      1,
    ],
    ["a binding and a member of two roles", binding("a", "a") + member("editor"), 0],
    ["a binding and a member on two topics", binding("a", "a") + member("viewer", "other"), 0],
    ["two bindings", binding("a", "a") + binding("b", "b"), 1],
    ["a policy and a member", policy + member("viewer"), 1],
  ])("%s", (_, text, changes) => expect(planAfter(text)).toHaveLength(changes));

  test("a grant goes with a replaced bucket, unless it is replaced too", () => {
    const grant = (more) =>
      google(
        "storage_bucket_iam_member.m",
        `bucket = google_storage_bucket.b.name;role = "roles/viewer";member = "allUsers";${more}`,
      );
    const moved = (more) => planAfter(bucket() + grant(more), bucket("", "US") + grant(more));
    expect(moved("")).toEqual(["create google_storage_bucket_iam_member.m"]);
    expect(moved("lifecycle {;replace_triggered_by = [google_storage_bucket.b.id];}")).toEqual([]);
  });

  test("a service account's member is known at plan", () => {
    const account = google("service_account.a", 'account_id = "worker";project = "my-project"');
    const bench = benchWith(
      account + block("terraform_data.each", "for_each = toset([google_service_account.a.member])"),
    );
    expect(
      bench.objectAt('terraform_data.each["serviceAccount:worker@my-project.iam.gserviceaccount.com"]'),
    ).toBeDefined();
  });
});

describe("links and parents", () => {
  test.each(["id", "self_link", "name"])("a firewall holds its network by %s", (by) => {
    const firewall = google(
      "compute_firewall.f",
      `name = "f";network = google_compute_network.n.${by};source_tags = ["a"];allow {;protocol = "tcp";}`,
    );
    const bench = benchWith(network() + firewall);
    expect(bench.apply(network('description = "new"') + firewall).refusal).toMatchObject({
      rule: "in-use",
      isGuess: false,
    });
    expect(bench.destroy().ok).toBe(true);
  });

  test("a dataset with a table is replaced only with delete_contents_on_destroy, and then loses the table", () => {
    const text = (location, force) =>
      google("bigquery_dataset.d", `dataset_id = "d";location = "${location}";delete_contents_on_destroy = ${force}`) +
      google("bigquery_table.t", 'dataset_id = google_bigquery_dataset.d.dataset_id;table_id = "t"');
    expect(benchWith(text("EU", false)).apply(text("US", false)).refusal.rule).toBe("parents");
    expect(planAfter(text("EU", true), text("US", true))).toEqual(["create google_bigquery_table.t"]);
  });
});

describe("guards", () => {
  const database = (more) =>
    google(
      "sql_database_instance.db",
      `name = "db";database_version = "POSTGRES_16";settings {;tier = "db-f1-micro";};${more}`,
    );

  test.each([
    [database(""), "protection"],
    [database("deletion_protection = false"), undefined],
    [database('deletion_policy = "ABANDON"'), undefined],
    [topic("t", 'deletion_policy = "PREVENT"'), "protection"],
  ])("the destroy of %s meets %s", (text, guard) => expect(benchWith(text).destroy().refusal?.guard).toBe(guard));

  test("a bucket that a sink has written to needs force_destroy", () => {
    const sink = google(
      "logging_project_sink.s",
      'name = "s";destination = format("storage.googleapis.com/%s", google_storage_bucket.b.name)',
    );
    expect(benchWith(bucket() + sink).destroy().refusal.guard).toBe("not-empty");
    expect(benchWith(bucket("force_destroy = true") + sink).destroy().ok).toBe(true);
  });

  test("a new machine type needs leave to stop the instance, and new labels do not", () => {
    const bench = benchWith(machine());
    bench.applied(machine('labels = { a = "b" }'));
    expect(bench.apply(machine("", "e2-medium")).refusal.guard).toBe("needs-argument");
    bench.applied(machine("allow_stopping_for_update = true", "e2-medium"));
  });
});

describe("second owners", () => {
  test("an attached disk fights with the instance, unless that ignores it", () => {
    const attached = google(
      "compute_attached_disk.a",
      'disk = "data";zone = "us-east1-b";instance = google_compute_instance.vm.id',
    );
    expect(planAfter(machine() + attached)).toEqual(["update google_compute_instance.vm"]);
    expect(planAfter(machine("lifecycle {;ignore_changes = [attached_disk];}") + attached)).toEqual([]);
  });

  test("an autoscaler fights with a size that is written out", () => {
    const text = (size) =>
      google(
        "compute_instance_group_manager.g",
        `name = "g";base_instance_name = "g";target_size = ${size};version {;instance_template = "t";}`,
      ) +
      google(
        "compute_autoscaler.a",
        'name = "a";target = google_compute_instance_group_manager.g.id;autoscaling_policy {;min_replicas = 2;max_replicas = 5;}',
      );
    expect(planAfter(text(1))).toEqual(["update google_compute_instance_group_manager.g"]);
    expect(planAfter(text(null))).toEqual([]);
  });
});

describe("needs", () => {
  const privateDatabase = (link, more = "") =>
    google(
      "sql_database_instance.db",
      `name = "db";database_version = "POSTGRES_16";deletion_protection = false;${more};settings {;tier = "db-f1-micro";ip_configuration {;private_network = ${link};};}`,
    );

  test("a private database needs a connection in a new network, and trusts one from outside", () => {
    const connection = google(
      "service_networking_connection.c",
      'network = google_compute_network.n.id;service = "servicenetworking.googleapis.com";reserved_peering_ranges = ["r"]',
    );
    const link = "google_compute_network.n.self_link";
    expect(new CloudBench().apply(network() + privateDatabase(link)).refusal.rule).toBe("needs");
    const ordered = privateDatabase(link, "depends_on = [google_service_networking_connection.c]");
    expect(benchWith(network() + connection + ordered).destroy().ok).toBe(true);
    expect(planAfter(privateDatabase('"projects/host-project/global/networks/shared"'))).toEqual([]);
  });

  test.each([true, false])("a service that has gone is off if disable_on_destroy was set: %s", (disables) => {
    const bench = benchWith(
      google("project_service.s", `service = "pubsub.googleapis.com";disable_on_destroy = ${disables}`),
    );
    bench.destroy();
    expect(bench.apply(topic("t")).ok).toBe(!disables);
  });
});

test.each([
  ["compute_disk.d", "size = 20", "size = 30", "update"],
  ["compute_disk.d", "size = 20", "size = 10", "replace"],
  [
    "compute_subnetwork.s",
    'network = "n";ip_cidr_range = "10.0.0.0/24"',
    'network = "n";ip_cidr_range = "10.0.0.0/20"',
    "update",
  ],
  [
    "compute_subnetwork.s",
    'network = "n";ip_cidr_range = "10.0.0.0/24"',
    'network = "n";ip_cidr_range = "10.1.0.0/20"',
    "replace",
  ],
])("%s from %s to %s is a %s", (address, before, after, action) => {
  const [change] = benchWith(google(address, `name = "a";${before}`)).plan(google(address, `name = "a";${after}`));
  expect(change.startsWith("update") ? "update" : "replace").toBe(action);
});
