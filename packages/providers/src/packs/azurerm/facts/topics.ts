import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { access } from "./access.js";
import { guards } from "./guards.js";
import { hierarchy } from "./hierarchy.js";
import { inUse } from "./in-use.js";
import { leftovers } from "./leftovers.js";
import { names } from "./names.js";
import { owners } from "./owners.js";
import { replacement } from "./replacement.js";
import { values } from "./values.js";
import { withUse } from "./with-use.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const AZURERM_TOPICS: readonly (() => WrittenFacts)[] = [
  hierarchy,
  names,
  leftovers,
  inUse,
  owners,
  access,
  guards,
  replacement,
  values,
  withUse,
];
