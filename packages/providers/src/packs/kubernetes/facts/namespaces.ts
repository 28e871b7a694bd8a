// Names within a namespace, and what a namespace is to the objects in it.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FamilyModel, GuardModel, RuleLists } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { manifestOf, objectKinds, objectNamed, source, typesOf } from "./kinds.js";

/** All versions of a type, and manifests, share their names. */
export const objectName = (name: Term, kind: Term, group: Term, namespace: Term): RuleLists => ({
  names: [{ of: [name, kind, group, namespace], space: "kubernetes", evidence: source("schema_metadata") }],
});

const releaseThatCreates = (namespace: Term): RelationModel => ({
  type: "helm_release",
  by: { namespace },
  where: "other.create_namespace",
});

/** The rules of an object that lives in the namespace at this path. */
export function inNamespace(path: string, needsIt: RuleCondition = true): RuleLists {
  const namespaces = [
    objectNamed("Namespace", path, false),
    manifestOf("Namespace", { "manifest.metadata.name": path }),
  ];
  return {
    parents: namespaces.map((namespace) => ({ ...namespace, evidence: source("resource_kubernetes_namespace_v1") })),
    needs: [
      {
        on: "create",
        when: { all: [needsIt, { not: { exists: releaseThatCreates(path) } }] },
        objects: namespaces,
        because: "its namespace does not exist",
        evidence: "issue: hashicorp/terraform-provider-helm#468",
      },
    ],
  };
}

const alreadyThere = (when: RuleCondition, because: string): GuardModel => ({
  on: "create",
  kind: "invalid",
  when,
  because,
});

const BUILT_IN_NAMESPACES = ["default", "kube-system", "kube-public", "kube-node-lease"];

const namesByKind = (): FamilyModel[] =>
  objectKinds().map(({ name, group, isNamespaced, types }) => ({
    types,
    ...objectName(
      "metadata.name",
      { value: name },
      { value: group },
      isNamespaced ? "metadata.namespace" : { value: "" },
    ),
  }));

export const namespaces = (): WrittenFacts => ({
  families: [
    { types: "kubernetes_*", scope: ["account"] },
    { types: "kubernetes_*", has: ["metadata.namespace"], ...inNamespace("metadata.namespace") },
    ...namesByKind(),
    {
      types: typesOf("Namespace"),
      guards: [
        {
          ...alreadyThere({ at: "metadata.name", in: BUILT_IN_NAMESPACES }, "every cluster has this namespace already"),
          evidence: "source: kubernetes/api, core/v1/types.go",
        },
        {
          ...alreadyThere(
            { exists: releaseThatCreates("metadata.name") },
            "a release with create_namespace has made it already",
          ),
          evidence: "docs: helm, r/release",
        },
      ],
    },
    {
      types: typesOf("ServiceAccount"),
      guards: [alreadyThere({ at: "metadata.name", is: "default" }, "every namespace has this account already")],
      evidence: "docs: r/default_service_account_v1",
    },
    {
      types: "kubernetes_default_service_account*",
      one_per: [{ of: ["metadata.namespace"], space: "kubernetes_default_service_account" }],
      evidence: "docs: r/default_service_account_v1",
    },
  ],
});
