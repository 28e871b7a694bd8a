import { type Attributes, blockAt, textAt } from "../../forms/attributes.js";
import type { CloudForms, CloudPlace } from "../../forms/cloud-forms.js";
import { guess, type ShapeContext, type Shapes } from "../../forms/shapes.js";

const CLUSTER_SETTINGS = ["host", "config_context_cluster", "config_context", "config_path"];

function placeOf(_value: Attributes, settings: Attributes): CloudPlace {
  // Helm keeps the same settings one level down.
  const connection = blockAt(settings, "kubernetes") ?? settings;
  const account = CLUSTER_SETTINGS.map((name) => textAt(connection, name)).find(Boolean) ?? "default";
  return { account, region: "region-1", zone: "region-1-a", partition: "public", dns: "cluster.local" };
}

/** An object of the whole cluster has no namespace, and goes by its name alone. */
function objectId({ value }: ShapeContext): string | undefined {
  const metadata = blockAt(value, "metadata");
  const name = textAt(metadata, "name");
  if (name === undefined || metadata?.get("namespace") === undefined) return name;
  return `${textAt(metadata, "namespace") ?? "default"}/${name}`;
}

const OBJECT: Shapes = {
  id: objectId,
  "metadata.name": ({ value, text }) =>
    (textAt(blockAt(value, "metadata"), "generate_name") ?? "") + text("{letters:5}"),
  "metadata.uid": "{uuid}",
  "metadata.generation": guess(1),
  "metadata.resource_version": "1{digits:6}",
};

const RELEASE: Shapes = {
  id: "{name}",
  status: "deployed",
  "metadata.name": "{name}",
  "metadata.namespace": "{namespace}",
  "metadata.chart": "{chart:last}",
  "metadata.version": "{version}",
  "metadata.values": guess("{}"),
  version: guess("1.0.0"),
};

/** These change a part of an object that they do not own, and have ids of another kind. */
const PATCHES = /_(annotations|labels|env|data|taint)$/;

export const KUBERNETES_FORMS: CloudForms = {
  placeOf,
  settingsApart: (alias) => ({ config_context: alias }),
  byName: [[/cluster_ip$/, "10.96.1{digits:1}.1{digits:2}"]],
  shapesOf({ type }) {
    if (type === "helm_release") return RELEASE;
    return type.startsWith("kubernetes_") && !PATCHES.test(type) ? OBJECT : {};
  },
};
