import type { WrittenFacts } from "../../../knowledge/written-facts.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const KUBERNETES_TOPICS: readonly (() => WrittenFacts)[] = [];
