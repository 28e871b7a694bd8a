import { memoized } from "@tfsim/core/cached.js";
import { joinedFacts, type WrittenFacts } from "../knowledge/written-facts.js";
import { AWS_TOPICS } from "./aws/facts/topics.js";
import { AZURERM_TOPICS } from "./azurerm/facts/topics.js";
import { GOOGLE_TOPICS } from "./google/facts/topics.js";
import { HELM_TOPICS } from "./helm/facts/topics.js";
import { KUBERNETES_TOPICS } from "./kubernetes/facts/topics.js";

export const TOPICS: ReadonlyMap<string, readonly (() => WrittenFacts)[]> = new Map([
  ["aws", AWS_TOPICS],
  ["azurerm", AZURERM_TOPICS],
  ["google", GOOGLE_TOPICS],
  ["helm", HELM_TOPICS],
  ["kubernetes", KUBERNETES_TOPICS],
]);

const factsOf = memoized((name) => joinedFacts(TOPICS.get(name)?.map((topic) => topic()) ?? []));

/** What is written down of a provider, by its source. */
export const factsFor = (source: string): WrittenFacts =>
  factsOf(/^(?:hashicorp|opentofu)\/(\w+)(?:-beta)?$/.exec(source)?.[1] ?? "");
