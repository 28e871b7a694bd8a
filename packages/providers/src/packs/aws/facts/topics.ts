import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { compute } from "./compute.js";
import { conventions } from "./conventions.js";
import { network } from "./network.js";
import { security } from "./security.js";
import { storage } from "./storage.js";

/** One for each file of this folder. Each is a function, so that it costs nothing until the provider is used. */
export const AWS_TOPICS: readonly (() => WrittenFacts)[] = [conventions, compute, network, security, storage];
