import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { controllers } from "./controllers.js";
import { manifests } from "./manifests.js";
import { namespaces } from "./namespaces.js";
import { planning } from "./planning.js";
import { secondOwners } from "./second-owners.js";
import { workloads } from "./workloads.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const KUBERNETES_TOPICS: readonly (() => WrittenFacts)[] = [
  namespaces,
  manifests,
  secondOwners,
  workloads,
  controllers,
  planning,
];
