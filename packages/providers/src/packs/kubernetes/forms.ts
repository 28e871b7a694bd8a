import { type Attributes, blockAt, textAt } from "../../forms/attributes.js";
import type { CloudForms, CloudPlace } from "../../forms/cloud-forms.js";

const CLUSTER_SETTINGS = ["host", "config_context_cluster", "config_context", "config_path"];

function placeOf(_value: Attributes, settings: Attributes): CloudPlace {
  // Helm keeps the same settings one level down.
  const connection = blockAt(settings, "kubernetes") ?? settings;
  const account = CLUSTER_SETTINGS.map((name) => textAt(connection, name)).find(Boolean) ?? "default";
  return { account, region: "region-1", zone: "region-1-a", partition: "public", dns: "cluster.local" };
}

export const KUBERNETES_FORMS: CloudForms = {
  placeOf,
  byName: [[/^resource_version$/, "1{digits:6}", "computed"]],
};
