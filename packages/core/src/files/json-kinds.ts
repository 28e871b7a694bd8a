import { isObject } from "../values/json.js";
import type { Checkable } from "./json-shape.js";

/** The JSON files that are mistaken for one another, each with the keys that give it away. */
const KINDS = {
  "a Terraform state": ["terraform_version", "serial"],
  "the output of `terraform show -json`": ["terraform_version", "format_version"],
  "a provider schema": ["provider_schemas"],
  "a baseline": ["accepted"],
  "a scenario": ["steps"],
};

/** Throws an `InputError` for a file of another kind, whose version and keys would only give a misleading one. */
export function refuseOtherKinds(document: Checkable, wanted: "a scenario" | "a model"): void {
  const { data } = document;
  const [kind] = Object.entries(KINDS).find(([, keys]) => isObject(data) && keys.every((key) => key in data)) ?? [];
  if (kind && kind !== wanted) throw document.errorAt([], `this is ${kind}, and ${wanted} is needed`);
}
