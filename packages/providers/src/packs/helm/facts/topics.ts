import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { releases } from "./releases.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const HELM_TOPICS: readonly (() => WrittenFacts)[] = [releases];
