import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { inNamespace } from "../../kubernetes/facts/namespaces.js";

const CONTENTS = ["chart", "repository", "version", "values", "set", "set_sensitive", "set_list"];

export const releases = (): WrittenFacts => ({
  resources: {
    helm_release: {
      scope: ["account"],
      names: [
        {
          of: ["name", "namespace"],
          when: { not: "upgrade_install" },
          evidence: "issue: hashicorp/terraform-provider-helm#425",
        },
      ],
      ...inNamespace("namespace", { not: "create_namespace" }),
      replaces: [{ paths: ["version", "keyring"], when: false }],
      renewed: [{ paths: ["metadata"], when: { changed: CONTENTS } }],
      serves: [{}],
      evidence: "source: helm/resource_helm_release.go",
    },
  },
});
