import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { children } from "./children.js";
import { guards } from "./guards.js";
import { iam } from "./iam.js";
import { links } from "./links.js";
import { names } from "./names.js";
import { needs } from "./needs.js";
import { planning } from "./planning.js";
import { secondOwners } from "./second-owners.js";
import { withUse } from "./with-use.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const GOOGLE_TOPICS: readonly (() => WrittenFacts)[] = [
  names,
  iam,
  links,
  children,
  guards,
  secondOwners,
  needs,
  planning,
  withUse,
];
