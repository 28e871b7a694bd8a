import { describe, expect, test } from "vitest";
import { block, CloudBench } from "../cloud/cloud-bench.js";

const object = (address, name, body = "", metadata = "") =>
  block(`kubernetes_${address}`, `metadata {;name = ${name};${metadata};};${body}`);

const manifest = (label, apiVersion, kind, name, more = "", after = "") =>
  block(
    `kubernetes_manifest.${label}`,
    `manifest = { apiVersion = "${apiVersion}", kind = "${kind}", metadata = { name = "${name}", namespace = "default" }${more} };${after}`,
  );

const release = (label, chart, more = "") =>
  block(`helm_release.${label}`, `name = "${chart}";chart = "${chart}";${more}`);

const deployment = (spec = "", pod = "", app = "api") =>
  object(
    "deployment_v1.api",
    '"api"',
    `spec {;${spec};selector {;match_labels = { app = "${app}" };};template {;metadata {;};spec {;container {;name = "api";image = "api";};${pod};};};}`,
  );

function after(...texts) {
  const bench = new CloudBench();
  for (const text of texts) bench.applied(text);
  return bench;
}

const refusalOf = (text) => new CloudBench().apply(text).refusal;

describe("names", () => {
  const settings = object("config_map_v1.a", '"settings"');

  test.each([
    ["another version of the type", object("config_map.b", '"settings"'), "names"],
    ["a manifest", manifest("b", "v1", "ConfigMap", "settings"), "names"],
    ["another namespace", object("config_map_v1.b", '"settings"', "", 'namespace = "other"'), undefined],
    ["another kind", object("secret_v1.b", '"settings"'), undefined],
  ])("a name that is also taken by %s", (_, other, rule) => expect(refusalOf(settings + other)?.rule).toBe(rule));

  test("a release's name is unique in its namespace", () => {
    expect(refusalOf(release("a", "web") + release("b", "web")).rule).toBe("names");
    expect(refusalOf(release("a", "web") + release("b", "web", 'namespace = "other"'))).toBeUndefined();
  });

  test("what every cluster has cannot be created", () => {
    expect(refusalOf(object("namespace_v1.n", '"kube-system"')).rule).toBe("guards");
    expect(refusalOf(object("service_account_v1.s", '"default"')).rule).toBe("guards");
  });
});

test("a namespace takes its objects with it, and they cannot be made again without it", () => {
  const inside = object("secret_v1.s", '"s"', "", 'namespace = "apps"');
  const bench = after(object("namespace_v1.n", '"apps"') + inside, inside);
  expect(bench.plan()).toEqual(["create kubernetes_secret_v1.s"]);
  expect(bench.apply().refusal.rule).toBe("needs");
});

describe("a custom resource", () => {
  const issuer = manifest("issuer", "cert-manager.io/v1", "Issuer", "ca", "", "depends_on = [helm_release.r]");

  test.each([
    ["cert-manager", "needs"],
    ["unrelated", undefined],
  ])("is planned again from nothing beside the chart %s", (chart, rule) => {
    const bench = after(release("r", chart), release("r", chart) + issuer);
    expect(bench.destroy().ok).toBe(true);
    expect(bench.apply().refusal?.rule).toBe(rule);
  });

  test("goes with its definition", () => {
    const spec = ', spec = { group = "example.com", names = { kind = "Widget" } }';
    const definition = manifest(
      "crd",
      "apiextensions.k8s.io/v1",
      "CustomResourceDefinition",
      "widgets.example.com",
      spec,
    );
    const widget = manifest("w", "example.com/v1", "Widget", "w");
    expect(after(definition, definition + widget, widget).step({ do: "plan" }).refusal.rule).toBe("needs");
  });
});

describe("second owners", () => {
  const autoscaler = object(
    "horizontal_pod_autoscaler_v2.a",
    '"api"',
    'spec {;min_replicas = 3;max_replicas = 8;scale_target_ref {;kind = "Deployment";name = "api";};}',
  );
  const labels = (key) =>
    object(
      "labels.l",
      '"apps"',
      `api_version = "v1";kind = "Namespace";labels = { "${key}" = "a" };depends_on = [kubernetes_namespace_v1.n]`,
    );
  const data = object("config_map_v1_data.d", '"c"', 'data = { b = "2" };depends_on = [kubernetes_config_map_v1.c]');
  const map = (more = "") => object("config_map_v1.c", '"c"', `data = { a = "1" };${more}`);

  test.each([
    ["replicas under an autoscaler", deployment("replicas = 1") + autoscaler, 1],
    ["no replicas under an autoscaler", deployment() + autoscaler, 0],
    ["a label", object("namespace_v1.n", '"apps"') + labels("team"), 1],
    ["a label of Kubernetes itself", object("namespace_v1.n", '"apps"') + labels("pod-security.kubernetes.io/warn"), 0],
    ["data", map() + data, 1],
    ["data that is ignored", map("lifecycle {;ignore_changes = [data];}") + data, 0],
  ])("%s", (_, text, changes) => expect(after(text).plan()).toHaveLength(changes));
});

describe("changes", () => {
  const claim = (size) =>
    object(
      "persistent_volume_claim_v1.c",
      '"data"',
      `spec {;access_modes = ["ReadWriteOnce"];resources {;requests = { storage = "${size}" };};}`,
    );
  const secret = (text, isImmutable) =>
    object("secret_v1.s", '"s"', `data = { a = "${text}" };immutable = ${isImmutable}`);

  test("a claim grows in place, and cannot be replaced by a smaller one while it is mounted", () => {
    const user = deployment(
      "",
      'volume {;name = "v";persistent_volume_claim {;claim_name = kubernetes_persistent_volume_claim_v1.c.metadata[0].name;};}',
    );
    const bench = after(claim("9Gi") + user, claim("20Gi") + user, claim("1Ti") + user, claim("2Ti") + user);
    expect(bench.apply(claim("1Ti") + user).refusal.rule).toBe("in-use");
  });

  test.each([
    ["a selector", deployment(), deployment("", "", "web"), false],
    ["replicas", deployment("replicas = 1"), deployment("replicas = 2"), true],
    ["an immutable secret", secret("a", true), secret("b", true), false],
    ["another secret", secret("a", false), secret("b", false), true],
    ["a manifest's name", manifest("m", "v1", "ConfigMap", "a"), manifest("m", "v1", "ConfigMap", "b"), false],
    ["a release's version", release("r", "web", 'version = "1.0.0"'), release("r", "web", 'version = "2.0.0"'), true],
  ])("of %s", (_, before, now, isInPlace) => {
    const bench = after(before);
    expect(bench.plan(now)[0].startsWith("update ")).toBe(isInPlace);
    bench.applied();
    expect(bench.plan()).toEqual([]);
  });
});
