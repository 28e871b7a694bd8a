// Refusals that a provider waits out, and those that no wait lifts.
import { describe, expect, test } from "vitest";
import { block, CloudBench, TEXT, typeWith } from "./cloud-bench.js";

const SCHEDULES = [0, 1, 2, 3, 4, 5, 6, 7];
const NET = { type: "acme_net", by: { name: "net" } };

const modelWith = (rules, ofNet = {}) => ({
  resources: { acme_net: typeWith({ gate: TEXT }, ofNet), acme_vm: typeWith({ net: TEXT, size: TEXT }, rules) },
});
const using = (waits) => modelWith({ uses: [{ ...NET, waits }] });
const needing = (waits, ofNet = {}) =>
  modelWith({ needs: [{ on: ["create", "update"], objects: [NET], required: true, waits }] }, ofNet);

const net = (rest = "") => block("acme_net.a", `name = "a";${rest}`);
const vm = (rest = "") => block("acme_vm.a", `net = "a";${rest}`);

/** How the last step ends, over all schedules. A text is applied, and null destroys. */
function endings(model, ...texts) {
  const all = SCHEDULES.map((schedule) => {
    const bench = new CloudBench(model);
    for (const text of texts.slice(0, -1)) bench.applied(text);
    const text = texts.at(-1);
    const { ok, refusal, isCloseCall } = bench.step({ do: text ? "apply" : "destroy", schedule }, text ?? undefined);
    return ok ? "ok" : `${refusal.rule}${isCloseCall ? ", a close call" : ""}`;
  });
  return [...new Set(all)].sort();
}

describe("a rule that waits", () => {
  test("lets a delete outlast a user that goes beside it", () => {
    expect(endings(using(undefined), net() + vm(), null)).toEqual(["in-use", "ok"]);
    expect(endings(using({}), net() + vm(), null)).toEqual(["ok"]);
  });

  test("lets a create, and an update, outlast what they need", () => {
    expect(endings(needing(undefined), net() + vm())).toEqual(["needs", "ok"]);
    expect(endings(needing({}), net() + vm())).toEqual(["ok"]);
    const moved = block("acme_vm.a", 'net = "b"') + block("acme_net.b", 'name = "b"');
    expect(endings(needing({}), net() + vm(), net() + moved)).toEqual(["ok"]);
  });

  test.each([{}, { briefly: true }])("still fails in the wrong order, or with nothing to wait for: %o", (waits) => {
    expect(endings(needing(waits), net("depends_on = [acme_vm.a]") + vm())).toEqual(["needs"]);
    expect(endings(using(waits), net("depends_on = [acme_vm.a]") + vm(), null)).toEqual(["in-use"]);
    expect(endings(using(waits), net() + vm(), vm())).toEqual(["in-use"]);
  });

  test("briefly may lose the race, and says so", () => {
    expect(endings(using({ briefly: true }), net() + vm(), null)).toEqual(["in-use, a close call", "ok"]);
  });

  test("outlasts another that waits, and holds back what depends on it", () => {
    const gate = { on: "create", when: "gate", objects: [{ type: "acme_net", by: { name: "gate" } }], required: true };
    const model = needing({}, { needs: [{ ...gate, waits: {} }] });
    const last = block("acme_net.z", 'name = "z-${acme_vm.a.id}"');
    expect(endings(model, last + vm() + net('gate = "g"') + block("acme_net.g", 'name = "g"'))).toEqual(["ok"]);
  });

  test("gives the old object back when the create that was to replace it gives up", () => {
    const first = (name, on) =>
      block("acme_vm.a", `name = "${name}";net = "${on}";lifecycle {;create_before_destroy = true;}`);
    const bench = new CloudBench(needing({}));
    bench.applied(net() + first("x", "a"));
    const old = bench.objectAt("acme_vm.a");
    expect(bench.apply(net() + first("y", "b")).refusal.rule).toBe("needs");
    expect(bench.objectAt("acme_vm.a")).toBe(old);
  });
});

describe("the packs", () => {
  const group = (name) => block("aws_cloudwatch_log_group.a", `name = "/aws/rds/cluster/${name}/postgresql"`);
  const cluster = block(
    "aws_rds_cluster.a",
    'cluster_identifier = "main";engine = "aurora-postgresql";enabled_cloudwatch_logs_exports = ["postgresql"]',
  );

  test("a log group comes before the one of a database beside it, but not if it waits for the database", () => {
    expect(endings({}, cluster + group("main"))).toEqual(["ok"]);
    expect(endings({}, cluster + group("${aws_rds_cluster.a.cluster_identifier}"))).toEqual(["names"]);
  });

  const named = (name) => `metadata {;name = "${name}";};`;
  const claim =
    block(
      "kubernetes_storage_class_v1.a",
      `${named("late")}storage_provisioner = "disk";volume_binding_mode = "WaitForFirstConsumer"`,
    ) +
    block(
      "kubernetes_persistent_volume_claim_v1.a",
      `${named("data")}spec {;access_modes = ["ReadWriteOnce"];storage_class_name = kubernetes_storage_class_v1.a.metadata[0].name;resources {;requests = { storage = "1Gi" };};}`,
    );
  const pod = (name) =>
    block(
      "kubernetes_pod_v1.a",
      `${named("web")}spec {;container {;name = "web";image = "web";};volume {;name = "data";persistent_volume_claim {;claim_name = ${name};};};}`,
    );

  test("a claim waits for the pod beside it, to be bound and to go", () => {
    expect(endings({}, claim + pod('"data"'))).toEqual(["ok"]);
    expect(endings({}, claim + pod('"data"'), null)).toEqual(["ok"]);
    expect(endings({}, claim + pod("kubernetes_persistent_volume_claim_v1.a.metadata[0].name"))).toEqual(["guards"]);
  });
});
