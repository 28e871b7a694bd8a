import { cached } from "@tfsim/core/cached.js";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { satisfies } from "@tfsim/core/config/remote/versions.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { blocksIn, bodyOf } from "../text/blocks.js";
import type { Candidate, Proposer } from "./candidate.js";
import { missingTerm, nullForAbsent, refusal } from "./conditions.js";
import { movedBlocks } from "./moves.js";
import { generatedName } from "./names.js";
import { emptyForNull, lookupInNull, optionalDefault } from "./nulls.js";
import { createFirst, dependsOn, replaceTogether } from "./ordering.js";
import { referenceForLookup, referenceForName } from "./references.js";
import { followedId, ignoredSetting, keptValue, neededArgument } from "./settings.js";
import { countForKeys, knownArgument, knownCondition } from "./unknowns.js";

/** What removes the cause comes before what works around it, and turning callers away comes last. */
const PROPOSERS: readonly Proposer[] = [
  movedBlocks,
  referenceForLookup,
  referenceForName,
  createFirst,
  generatedName,
  dependsOn,
  followedId,
  replaceTogether,
  neededArgument,
  keptValue,
  knownCondition,
  knownArgument,
  countForKeys,
  optionalDefault,
  lookupInNull,
  emptyForNull,
  missingTerm,
  nullForAbsent,
  ignoredSetting,
  refusal,
];

/** Every patch number that a release from 0.12 to 1.8 may have had. No candidate needs more than 1.9. */
const OLD_RELEASES = ["0.12", "0.13", "0.14", "0.15", ...Array.from({ length: 9 }, (_, minor) => `1.${minor}`)].flatMap(
  (minor) => Array.from({ length: 32 }, (_, patch) => `${minor}.${patch}`),
);

const constraintsOf = cached(({ files }: Module): string[] =>
  files
    .flatMap((file) => blocksIn(bodyOf(file), "terraform"))
    .map(({ body }) => body.attributes.get("required_version")?.value)
    .flatMap((value) => (value?.kind === "literal" && typeof value.value === "string" ? value.value : [])),
);

/** A module that may be called by itself keeps its own promise. One that makes none has that of the root. */
function keepsPromises({ since, edits }: Candidate, root: Module): boolean {
  if (since === undefined) return true;
  const edited = [...modulesOf(root)].filter(({ files }) =>
    edits.some(({ range }) => files.some(({ name }) => name === range.file.name)),
  );
  return edited.every((module) => {
    const constraints = constraintsOf(constraintsOf(module).length > 0 ? module : root);
    const tooOld = [`< ${since}`, ...constraints].join(",");
    return constraints.length === 0 || !OLD_RELEASES.some((release) => satisfies(release, tooOld));
  });
}

/** The edits to try for a breach, in order. Each kind is worked out only once those before it have failed. */
export function* candidatesFor(evidence: Evidence): Generator<Candidate> {
  const { module } = evidence.last.version.configuration;
  for (const propose of PROPOSERS) yield* propose(evidence).filter((candidate) => keepsPromises(candidate, module));
}
