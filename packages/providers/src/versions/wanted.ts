import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { sourceWithoutHost } from "@tfsim/core/config/provider-names.js";
import { satisfies } from "@tfsim/core/config/remote/versions.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { evaluateConstant } from "@tfsim/core/eval/constant.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { readPartOfBody, shapeOf } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";

const LOCK_FILE = ".terraform.lock.hcl";

/** A lock file that cannot be read says nothing, since no simulation needs it. */
function lockedProviders(files: FileSystem | undefined) {
  const bytes = ifUsable(() => files?.read(LOCK_FILE));
  if (!bytes) return [];
  const body = parseFile({ name: LOCK_FILE, text: Buffer.from(bytes).toString() }, []);
  return readPartOfBody(body, shapeOf({ blocks: { provider: ["source"] } }), []).blocks;
}

/** Each binary locks a provider that names no host under its own registry. */
export function isLockedByTerraform(files: FileSystem): boolean {
  const hosts = lockedProviders(files).map(({ labels }) => labels[0]?.split("/")[0]);
  return hosts.includes("registry.terraform.io") && !hosts.includes("registry.opentofu.org");
}

/** By source. */
export function lockedVersions(files: FileSystem | undefined): ReadonlyMap<string, string> {
  const locked = new Map<string, string>();
  for (const block of lockedProviders(files)) {
    const written = readPartOfBody(block.body, shapeOf({ optional: ["version"] }), []).attributes.get("version");
    const version = written && evaluateConstant(written.value, []);
    const source = sourceWithoutHost(block.labels[0] ?? "");
    if (typeof version === "string" && satisfies(version)) locked.set(source, version);
  }
  return locked;
}

/** What all the modules together ask of a provider's version. Nothing if none asks anything. */
export function constraintOn(root: Module, source: string): string | undefined {
  const all = [...modulesOf(root)].flatMap(({ providerConstraints }) => providerConstraints?.get(source) ?? []);
  return all.length > 0 ? [...new Set(all)].join(", ") : undefined;
}

/** How a version that tfsim knows stands to those that a configuration may run with. */
export type VersionFit =
  /** It is allowed, and so is no other major version. */
  | "same"
  /** Its major version is allowed, but a version with other arguments may be the one in use. */
  | "uncertain"
  | "ruled-out";

const majorOf = (version: string): number => Number.parseInt(version, 10);

export function fitOf(known: string, written = ">= 0"): VersionFit {
  // Terraform reads `~> 5` as `~> 5.0` for a provider, though not for a module.
  const constraint = written.replace(/(~>\s*\d+)(?=\s*(?:,|$))/g, "$1.0");
  // If any version of a major meets the constraint, then one does that is at or beside one of its bounds.
  const candidates = [known, "0", ...(constraint.match(/(?<![\w.-])\d+(\.\d+)*|(?<=v)\d+(\.\d+)*/g) ?? [])].flatMap(
    (bound) => {
      const [major = 0, minor = 0, patch = 0] = bound.split(".").map(Number);
      return [`${major}.${minor}.${patch}`, `${major}.${minor}.${patch + 1}`, `${major}.0.0`, `${major + 1}.0.0`];
    },
  );
  const majors = new Set(candidates.filter((version) => satisfies(version, constraint)).map(majorOf));
  if (!majors.has(majorOf(known))) return "ruled-out";
  return majors.size === 1 && satisfies(known, constraint) ? "same" : "uncertain";
}
